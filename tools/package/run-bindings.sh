#!/usr/bin/env bash
# bindings/run in a GPU bundle. It needs Python with pytest, NumPy, SciPy, CuPy and PyTorch, and g++.
#
#   run            each binding's tests, then a node's round in Go beside C
#   run ARCHIVE    every golden result from a release, packed or unpacked
#
# GPU tests are skipped without a GPU, or fail under LINKRANK_REQUIRE_GPU=1.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
prefix=$(realpath "${1:-$here/../prefix}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if [[ -f $prefix ]]; then
  tar --extract --file="$prefix" --directory="$scratch" --strip-components=1
  prefix=$scratch
fi

export LINKRANK_VECTORS=$here/../vectors LINKRANK_LIBRARY=$prefix/lib/liblinkrank.so.1
export LD_LIBRARY_PATH=$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export PYTHONPATH=$here/python PYTHONDONTWRITEBYTECODE=1
pytest() { python3 -m pytest --quiet --tb=short -p no:cacheprovider "$@"; }
cd "$here"

if [[ $# -gt 0 ]]; then
  "$prefix/bin/linkrank" info
  pytest python/tests/test_vectors.py
  exit
fi

rust_flags=()
if [[ ${LINKRANK_REQUIRE_GPU:-} == 1 || $("$prefix/bin/linkrank" info) != *" none: "* ]]; then
  rust_flags=(--include-ignored)
fi

declare -A running
(./go-tests -test.v -test.timeout=2m 2>&1 | awk '!/^ *(=== |--- (PASS|SKIP))/ { print }
  /--- [A-Z]+: .*\/gpu / { gpu[$2]++ } END { for (outcome in gpu) print "on the GPU:", outcome, gpu[outcome] }') >"$scratch/go" &
running[go]=$!
./rust-tests --quiet "${rust_flags[@]}" &>"$scratch/rust" &
running[rust]=$!
pytest python/tests -k 'not golden_large' &>"$scratch/python" &
running[python]=$!
CUDA_HOME=${CUDA_HOME:-$(type -P nvcc | xargs -r realpath | sed 's|/bin/nvcc$||' || true)} pytest abi &>"$scratch/loading" &
running[loading]=$!

status=0
for part in "${!running[@]}"; do
  if wait "${running[$part]}"; then echo "== ok: $part"; else echo "== FAILED: $part" && status=1; fi
  cat "$scratch/$part"
done

# Timed alone, after the rest.
./round || status=1
exit "$status"
