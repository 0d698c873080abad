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

sybils_get_nothing() { [[ $(cargo run --quiet --locked --example trust) == *$'0.0000 sybil-1\n0.0000 sybil-2' ]]; }
check "the Rust example" sybils_get_nothing
