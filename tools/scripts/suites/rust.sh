# shellcheck shell=bash
# The Rust crates, their doc tests and the example.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_rust
cd bindings/rust || exit
flags=()
if [[ ${LINKRANK_REQUIRE_GPU:-} == 1 || $("$PREFIX/bin/linkrank" info) != *" none: "* ]]; then
  flags=(-- --include-ignored)
fi
counted_tests rust cargo test --locked "${flags[@]}"

sybils_get_nothing() { [[ $(cargo run --quiet --locked --example trust "$@") == *$'0.0000 sybil-1\n0.0000 sybil-2' ]]; }
check "the Rust example" sybils_get_nothing
check "the Rust example on the shared library" sybils_get_nothing --features shared

export PKG_CONFIG_PATH=/nonexistent PKG_CONFIG_LIBDIR=/nonexistent CARGO_TARGET_DIR=$WORK/cargo-without-library
check "Rust's docs without the library" cargo doc --quiet --locked --no-deps
names_the_remedy() { ! cargo build --locked 2>"$WORK/cargo.log" && grep -q "set PKG_CONFIG_PATH" "$WORK/cargo.log"; }
check "Rust's error without the library" names_the_remedy
