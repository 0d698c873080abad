# shellcheck shell=bash
# Adds the bindings' tests to $BUNDLE, which holds prefix/ and vectors/, for a GPU host that has
# neither Go nor Rust. bindings/run runs them there.

# shellcheck source=tools/package/languages.sh
source "$ROOT/tools/package/languages.sh"

bundle_bindings() (
  local into=$BUNDLE/bindings rust_tests
  use_prefix "$BUNDLE/prefix"
  use_go
  use_rust
  mkdir -p "$into/python" "$into/abi"

  go -C "$ROOT/bindings/go" test -c -ldflags='-s -w' -o "$into/go-tests" .
  go -C "$ROOT/bindings/go" build -ldflags='-s -w' -o "$into/" ./internal/round
  rust_tests=$(cd "$ROOT/bindings/rust" &&
    cargo test --quiet --locked --no-run --release --test api --features shared --message-format=json-render-diagnostics |
    sed -nE 's/.*"executable":"([^"]+)".*/\1/p')
  strip -o "$into/rust-tests" "$rust_tests"

  cp -r "$ROOT"/bindings/python/{linkrank,tests,pyproject.toml} "$into/python"
  cp "$ROOT"/tests/abi/{support.py,test_loading.py,reload.c,own_runtimes.cc} "$into/abi"
  install "$ROOT/tools/package/run-bindings.sh" "$into/run"
)
bundle_bindings
