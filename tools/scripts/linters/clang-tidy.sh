# shellcheck shell=bash
# LINKRANK_LINT_ONLY, a regular expression, narrows the files.

tidy=$(toolset lint)/bin/clang-tidy

status=0

# tidy_files PATTERN FLAGS...
tidy_files() {
  local pattern=$1
  shift
  sources "$pattern" | { grep -E "${LINKRANK_LINT_ONLY:-.}" || true; } |
    xargs -r -P "$(nproc)" -I{} "$tidy" --quiet --checks="${CHECKS:-}" {} -- -I. -Icapi -isystem "$DEPS/include" \
      -isystem "$LINKRANK_ARROW/include" -Wall -Wextra \
      -Wno-missing-field-initializers -Wno-missing-designated-field-initializers "$@" || status=1
}

tidy_files '*.c' -std=c99 -isystem "$(toolset mpi)/include"
if [[ -n $CUDA ]]; then
  flags=(-std=c++20 -DLINKRANK_WITH_CUDA -isystem "$CUDA/include")
  tidy_files '*.cc' "${flags[@]}"
  # A kernel can only take its arguments by value.
  CHECKS=-performance-unnecessary-value-param tidy_files '*.cu' "${flags[@]}" -x cuda --cuda-host-only --cuda-path="$CUDA" -nocudalib \
    -Wno-unknown-cuda-version -isystem "$CUDA/include/cccl"
else
  tidy_files '*.cc' -std=c++20
  skip "clang-tidy on CUDA files, which needs a CUDA Toolkit"
fi
exit "$status"
