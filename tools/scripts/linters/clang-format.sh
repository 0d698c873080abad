# shellcheck shell=bash

sources '*.c' '*.cc' '*.cu' '*.cuh' '*.h' | xargs "$(toolset lint)/bin/clang-format" --dry-run --Werror
