# shellcheck shell=bash
# The pinned tools of the bindings' languages, with their caches outside the tree, and their tests.

# shellcheck source=tools/package/prefix.sh
source "$ROOT/tools/package/prefix.sh"

use_tools() { PATH=$(toolset "$1")/bin:$PATH; }

use_go() {
  use_tools consumer
  use_tools go
  unset GOROOT
  export CGO_ENABLED=1 CC=${CC:-gcc} GOCACHE=$CACHE/go-build GOTOOLCHAIN=local GOFLAGS=-buildvcs=false GOWORK=off
  # Go's cache sees neither what pkg-config answers nor the header, so they go into a flag.
  CGO_CFLAGS="-O2 -DLINKRANK_INSTALLATION=$({ pkg-config --libs linkrank && cat "$ROOT/capi/linkrank.h"; } | sha256sum | cut -c1-12)"
  export CGO_CFLAGS
}

use_rust() {
  use_tools consumer
  use_tools rust
  export CARGO_TARGET_DIR=$WORK/cargo CARGO_NET_OFFLINE=true RUSTFLAGS="-C linker=${CC:-gcc}"
  export RUSTDOCFLAGS="$RUSTFLAGS -D warnings"
}

use_python() {
  use_tools python
  export PYTHONDONTWRITEBYTECODE=1 PYTEST_ADDOPTS='-p no:cacheprovider'
}

# counted_tests LANGUAGE COMMAND...: runs a test runner and tallies its cases. The caller's shell
# counts the failure, if there is one.
counted_tests() {
  local language=$1 log=$WORK/$1-tests.log status=0 passed skipped
  shift
  "$@" >"$log" 2>&1 || status=$?
  case $language in
    go) passed='^ *--- PASS' skipped='^ *--- SKIP' ;;
    rust) passed='^test .* ok$' skipped='^test .* ignored, ' ;;
    python) passed=' PASSED ' skipped=' SKIPPED ' ;;
  esac
  if [[ $language == go ]]; then
    # A test that has subtests is not a case itself.
    awk '/^ *--- / { if (last && index($3, name "/") != 1) print last; last = $0; name = $3 } END { print last }' "$log"
  else
    cat "$log"
  fi >"$log.cases"
  passed=$(grep -c "$passed" "$log.cases") || true
  skipped=$(grep -c "$skipped" "$log.cases") || true
  [[ $status -eq 0 ]] || cat "$log" >&2
  say "$passed passed, $skipped skipped: $*"
  tally "$passed" 0 "$skipped"
  return "$status"
}
