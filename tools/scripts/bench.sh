# shellcheck shell=bash

# shellcheck source=tools/package/prefix.sh
source "$ROOT/tools/package/prefix.sh"
prepare_build
use_test_prefix
bazel build //tools/workloads:libworkloads.so
peers=$(toolset bench)
PYTHONPATH=$ROOT/tools:$ROOT/bindings/python "$peers/bin/python" -B -m bench --prefix "$PREFIX" \
  --workloads "$(built tools/workloads/libworkloads.so)" --vectors "$ROOT/tests/vectors" \
  --graphblas "$peers/lib/libgraphblas.so" "$@"
