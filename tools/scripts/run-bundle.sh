#!/usr/bin/env bash
# Runs a GPU bundle. A GPU that cannot be used fails the tests instead of skipping them.
set -uo pipefail

here=$(cd "$(dirname "$0")" && pwd)
export LINKRANK_REQUIRE_GPU=1 LINKRANK_VECTORS=$here/vectors LINKRANK_PREFIX=$here/prefix
export LINKRANK_LIBRARY=$here/prefix/lib/liblinkrank.so.1 LINKRANK_CLI=$here/prefix/bin/linkrank

find "$here/prefix" -name '*.xz' -exec xz --decompress --force {} + || exit

# each_test COMMAND...: runs the command for each test program, which takes the place of {}.
each_test() {
  local program status=0
  for program in "$here"/tests/*; do
    echo "== ${program##*/}"
    "${@/#\{\}/$program}" || status=1
  done
  return "$status"
}

command=${1:-}
[[ $# -eq 0 ]] || shift
case $command in
  tests) each_test {} --no-intro "$@" ;;
  large) LINKRANK_LARGE_TESTS=1 each_test {} --no-intro --test-case='large:*' "$@" ;;
  memcheck | initcheck | racecheck)
    # Cases named "stress" make CUDA calls fail on purpose, or run for too long under a sanitizer.
    # Unless it waits after each launch, initcheck loses track of pooled memory that threads share.
    flags=()
    [[ $command != initcheck ]] || flags=(--force-synchronization-limit 1)
    each_test compute-sanitizer --tool "$command" "${flags[@]}" --error-exitcode 1 --require-cuda-init no {} --no-intro \
      --test-case='*[gpu]' --test-case-exclude='stress:*' "$@"
    ;;
  bindings) "$here/bindings/run" ;;
  processes)
    [[ $# -gt 0 ]] || set -- web-23 rmat-24
    for count in 2 4; do
      PYTHONPATH=$here/python:$here/bindings/python/tests mpirun --allow-run-as-root --oversubscribe \
        --bind-to none --mca btl ^tcp -n "$count" python3 -B -m mpi4py "$here/on_gpu.py" "$here/libworkloads.so" "$@" || exit
    done
    ;;
  bench)
    PYTHONPATH=$here/python python3 -B -m bench --prefix "$here/prefix" \
      --workloads "$here/libworkloads.so" --vectors "$here/vectors" "$@"
    ;;
  *)
    cat >&2 <<'TEXT'
Usage: run COMMAND [FLAGS]

  tests                             the C++ tests, on the GPU and the CPU
  large                             the recorded results of up to 268 million links, on both
  memcheck | initcheck | racecheck  the GPU tests under compute-sanitizer
  bindings                          the Go, Rust and Python tests
  processes [GRAPH...]              groups that share the GPU; they need Open MPI, NCCL, mpi4py, pytest and CuPy
  bench                             the benchmark; it needs Python with NumPy and PyTorch
TEXT
    exit 2
    ;;
esac
