# shellcheck shell=bash
# Every Python file but the tests.

packages=$(wheels tables)
export PYTHONPATH=$packages
sources '*.py' ':!:tests/*' ':!:*/tests/*' | xargs "$(toolset python)/bin/mypy" --cache-dir="$WORK/mypy"
