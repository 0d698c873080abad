# shellcheck shell=bash
# The Python package.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_python
PYTHONPATH=$ROOT/bindings/python counted_tests python pytest --verbose bindings/python/tests
