# shellcheck shell=bash
# rustfmt, clippy and rustdoc. They need the header, but no library.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

install_header "$WORK/header-only"
use_prefix "$WORK/header-only"
use_rust
CARGO_TARGET_DIR+=-lint # tests may be running
cd bindings/rust || exit
cargo fmt --all --check
cargo clippy --quiet --locked --all-targets --features shared -- --deny warnings
cargo doc --quiet --locked --no-deps --features shared
