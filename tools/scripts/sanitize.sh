# shellcheck shell=bash
# The CPU build's tests under the sanitizers. ThreadSanitizer runs those of the library's threads.

export LINKRANK_CUDA=0
prepare_build
start_tally
VARIANT=asan bazel_tests --config=asan //tests/... || tally 0 1 0
VARIANT=tsan bazel_tests --config=tsan //tests/{capi:capi_test,graph:all,group:all,iterate:all,renumber:all} || tally 0 1 0
report_tally
