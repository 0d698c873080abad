# shellcheck shell=bash

tools=$(toolset lint)/bin
cd "$ROOT" || exit
sources '*.c' '*.cc' '*.cu' '*.cuh' '*.h' '*.hpp' | xargs "$tools/clang-format" -i
sources WORKSPACE '*.bazel' '*.bzl' '*.BUILD' | xargs "$tools/buildifier" -lint=fix
sources '*.py' | xargs "$(toolset python)/bin/ruff" format --no-cache --quiet
sources '*.go' | xargs "$(toolset go)/bin/gofmt" -s -w
(cd bindings/rust && PATH=$(toolset rust)/bin:$PATH cargo fmt --all)
