# shellcheck shell=bash

sources WORKSPACE '*.bazel' '*.bzl' '*.BUILD' | xargs "$(toolset lint)/bin/buildifier" -mode=check -lint=warn
