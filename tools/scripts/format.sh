# shellcheck shell=bash

tools=$(toolset lint)/bin
cd "$ROOT" || exit
sources '*.c' '*.cc' '*.cu' '*.cuh' '*.h' | xargs "$tools/clang-format" -i
sources WORKSPACE '*.bazel' '*.bzl' '*.BUILD' | xargs "$tools/buildifier" -lint=fix
