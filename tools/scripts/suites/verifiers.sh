# shellcheck shell=bash
# Our commitments under other people's verifiers, which only PyPI has.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_python
packages=$(wheels verifiers)
PYTHONPATH=$ROOT/bindings/python:$packages counted_tests python pytest --verbose tests/verifiers
