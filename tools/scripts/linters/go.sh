# shellcheck shell=bash
# gofmt and go vet. They need the header, but no library.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

install_header "$WORK/header-only"
use_prefix "$WORK/header-only"
use_go
cd bindings/go || exit
unformatted=$(gofmt -s -d .)
[[ -z $unformatted ]] || die "gofmt would change this: $unformatted"
go vet ./...
