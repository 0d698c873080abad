# shellcheck shell=bash

sources '*.c' '*.cc' '*.cu' '*.cuh' '*.h' '*.hpp' | xargs "$(toolset lint)/bin/clang-format" --dry-run --Werror
