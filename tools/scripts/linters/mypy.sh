# shellcheck shell=bash
# Every Python file but the tests.

sources '*.py' ':!:tests/*' ':!:*/tests/*' | xargs "$(toolset python)/bin/mypy" --cache-dir="$WORK/mypy"
