# shellcheck shell=bash
# What every command of tools/dev shares: pinned tools, Bazel, and the count of tests.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
CACHE=${LINKRANK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/linkrank}
WORK=$CACHE/work-$(printf %s "$ROOT" | sha256sum | cut -c1-12)
mkdir -p "$WORK"

say() { printf '%s\n' "$*" >&2; }

die() {
  say "tools/dev: $*"
  exit 1
}

# take_turn NAME: waits until no other command has that turn, and keeps it until this shell ends.
take_turn() { exec 9>"$CACHE/$1.lock" && flock 9; }

# Prints the prefix that holds the packages of tools/toolsets/NAME.txt, installing them on first use.
toolset() (
  local list=$ROOT/tools/toolsets/$1.txt prefix installer
  prefix=$CACHE/$1-$(sha256sum <"$list" | cut -c1-12)
  [[ -e $prefix/.complete ]] || take_turn conda
  if [[ ! -e $prefix/.complete ]]; then
    installer=$(type -P micromamba mamba conda | head -n 1) || true
    [[ -n $installer ]] || die "micromamba, mamba or conda is needed to install the pinned tools." \
      "Get one from https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    say "Installing the $1 tools into $prefix"
    rm -rf "$prefix"
    "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
      --file "$list" >&2 || die "could not install the packages in $list"
    touch "$prefix/.complete"
  fi
  printf %s "$prefix"
)

# wheels NAME [PIP_FLAGS...]: prints the folder that holds exactly the PyPI packages of
# tools/toolsets/NAME.txt, installing them on first use.
wheels() (
  local list=$ROOT/tools/toolsets/$1.txt prefix python
  prefix=$CACHE/$1-$(cat "$list" "$ROOT/tools/toolsets/pip.txt" | sha256sum | cut -c1-12)
  [[ -e $prefix/.complete ]] || take_turn pip
  if [[ ! -e $prefix/.complete ]]; then
    python=$(toolset pip)/bin/python
    say "Installing the $1 packages into $prefix"
    rm -rf "$prefix"
    "$python" -m pip install --quiet --root-user-action=ignore --only-binary=:all: --no-deps "${@:2}" \
      --target "$prefix" --requirement "$list" >&2 || die "could not install the packages in $list"
    touch "$prefix/.complete"
  fi
  printf %s "$prefix"
)

# Prints the CUDA Toolkit's folder, or nothing for a CPU-only build.
cuda_home() {
  local nvcc
  [[ ${LINKRANK_CUDA:-1} != 0 ]] || return 0
  if [[ -n ${CUDA_HOME:-} ]]; then
    [[ -x $CUDA_HOME/bin/nvcc ]] || die "CUDA_HOME is $CUDA_HOME, which has no bin/nvcc"
    printf %s "$CUDA_HOME"
  elif nvcc=$(type -P nvcc || type -P /usr/local/cuda/bin/nvcc); then
    dirname "$(dirname "$(readlink -f "$nvcc")")"
  fi
}

# The architecture of this machine's GPU; without one, the H100's.
local_arch() {
  local capability
  capability=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | head -n 1) || true
  [[ $capability =~ ^[0-9]+\.[0-9]$ ]] || capability=9.0
  printf 'sm_%s' "${capability/./}"
}

# Checks the prerequisites and decides between a CUDA and a CPU-only build.
prepare_build() {
  type -P "${CXX:-g++}" >/dev/null ||
    die "a C++20 compiler is needed: GCC 11 or later (on Debian or Ubuntu, apt install g++)"
  DEPS=$(toolset build)
  # In its makers' wheel Arrow stands alone; conda-forge's needs some 70 other packages.
  LINKRANK_ARROW=$(wheels arrow --require-hashes)/pyarrow
  export LINKRANK_ARROW
  CUDA=$(cuda_home)
  if [[ -z $CUDA ]]; then
    say "Building the CPU-only library: no CUDA Toolkit is in use (CUDA_HOME names one)."
  fi
}

# bazel COMMAND ARGUMENTS...: a build, test or run with the pinned Bazel. VARIANT names a separate
# output tree, so that differently configured builds do not evict each other.
bazel() {
  local command=$1 archs=${LINKRANK_ARCHS:-$(local_arch)}
  shift
  (cd "$ROOT" && JAVA_HOME=$DEPS/lib/jvm "$DEPS/bin/bazel" \
    --output_base="$WORK/bazel-${VARIANT:-default}" "$command" \
    --disk_cache="$CACHE/actions" --symlink_prefix="$WORK/${VARIANT:-default}-" \
    --repo_env=LINKRANK_DEPS="$DEPS" --repo_env=LINKRANK_ARROW="$LINKRANK_ARROW" \
    --repo_env=LINKRANK_CUDA_HOME="$CUDA" --cuda_archs="${CUDA:+${archs// /,}}" "$@")
}

# Prints the path of a file that Bazel built.
built() { printf %s "$WORK/${VARIANT:-default}-bin/$1"; }

# Commands that test add their counts to one file, so that a caller of several can report the sum.
start_tally() {
  if [[ -z ${LINKRANK_TALLY:-} ]]; then
    export LINKRANK_TALLY=$WORK/tally
    : >"$LINKRANK_TALLY"
  fi
}

# tally PASSED FAILED SKIPPED
tally() { echo "$1 $2 $3" >>"$LINKRANK_TALLY"; }

# check NAME COMMAND...: runs a command and counts it as one test.
check() {
  local name=$1
  shift
  if "$@"; then
    say "ok: $name"
    tally 1 0 0
  else
    say "FAILED: $name"
    tally 0 1 0
  fi
}

skip() {
  say "skipped: $*"
  tally 0 0 1
}

# Prints the counts so far, and fails if a test did.
report_tally() {
  awk '{ passed += $1; failed += $2; skipped += $3 }
    END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped; exit failed > 0 }' \
    "$LINKRANK_TALLY"
}

# Runs a script from the root, in a shell of its own that stops at the first failure.
run_part() {
  (cd "$ROOT" && DEPS=$DEPS CUDA=$CUDA bash -euo pipefail -O inherit_errexit \
    -c 'source tools/scripts/common.sh; source "$1"' "$1" "$1")
}

# Lists the project's files that match the patterns.
sources() { git -C "$ROOT" ls-files --cached --others --exclude-standard -- "$@"; }

# tally_doctest LOG: counts the cases of a program that passed. One without doctest counts as one.
tally_doctest() {
  local counts
  counts=$(sed -nE 's/.*test cases:.* ([0-9]+) passed \| *([0-9]+) failed \| *([0-9]+) skipped.*/\1 \2 \3/p' "$1")
  # shellcheck disable=SC2086 # three numbers
  tally ${counts:-1 0 0}
}

# Runs Bazel tests, and counts their cases.
bazel_tests() {
  local events=$WORK/test-events.json status=0 target
  bazel test --keep_going --build_event_json_file="$events" "$@" || status=$?
  while read -r target; do
    tally_doctest "$WORK/${VARIANT:-default}-testlogs/${target/://}/test.log"
  done < <(sed -nE 's|^\{"id":\{"testSummary":\{"label":"//([^"]*)".*"overallStatus":"PASSED".*|\1|p' "$events")
  return "$status"
}
