# shellcheck shell=bash

sources WORKSPACE '*.bazel' '*.bzl' '*.BUILD' | xargs "$(toolset lint)/bin/buildifier" -mode=check -lint=warn
if sources '*BUILD.bazel' ':!:tests/dependent' | xargs grep -l @rules_cc; then
  die "these files must load the C++ rules from //tools/bazel:cc.bzl, which carry our flags"
fi
