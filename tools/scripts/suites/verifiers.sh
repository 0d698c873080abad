# shellcheck shell=bash
# Our commitments under other people's verifiers, which only PyPI has.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_python
list=tools/toolsets/verifiers.txt
packages=$CACHE/verifiers-$(cat "$list" tools/toolsets/python.txt | sha256sum | cut -c1-12)
if [[ ! -e $packages/.complete ]]; then
  python -m pip install --quiet --root-user-action=ignore --only-binary=:all: --upgrade --target "$packages" -r "$list"
  touch "$packages/.complete"
fi
PYTHONPATH=$ROOT/bindings/python:$packages counted_tests python pytest --verbose tests/verifiers
