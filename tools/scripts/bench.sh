# shellcheck shell=bash

# shellcheck source=tools/package/prefix.sh
source "$ROOT/tools/package/prefix.sh"
prepare_build
use_test_prefix
bazel build //bench/graphs:libworkloads.so
peers=$(toolset bench)
tables=$(wheels tables)
PATH=$peers/bin:$PATH PYTHONPATH=$ROOT:$ROOT/bindings/python:$tables "$peers/bin/python" -B -m bench --prefix "$PREFIX" \
  --workloads "$(built bench/graphs/libworkloads.so)" --vectors "$ROOT/tests/vectors" \
  --graphblas "$peers/lib/libgraphblas.so" "$@"
