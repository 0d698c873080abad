# shellcheck shell=bash

ruff=$(toolset python)/bin/ruff
sources '*.py' | xargs "$ruff" check --no-cache --quiet
sources '*.py' | xargs "$ruff" format --no-cache --quiet --diff
