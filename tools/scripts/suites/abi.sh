# shellcheck shell=bash
# The installed libraries, the header, and each binding's declarations of it.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_rust
use_python
export CUDA_HOME=$CUDA PYTHONPATH=$ROOT/bindings:$ROOT/bindings/python
counted_tests python pytest --verbose tests/abi
