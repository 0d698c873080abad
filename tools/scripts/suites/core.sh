# shellcheck shell=bash
# Every Bazel test: the library, the drop-ins and the command line.

bazel_tests //tests/...
