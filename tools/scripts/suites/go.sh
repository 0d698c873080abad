# shellcheck shell=bash
# The Go binding: plain, with the race detector, with the strict pointer check, and linked statically.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

use_test_prefix
use_go
cd bindings/go || exit
counted_tests go go test -count=1 -v ./...
check "Go with -race" go test -count=1 -race ./...
check "Go with cgocheck2" env GOEXPERIMENT=cgocheck2 go test -count=1 ./...
check "Go linked statically" go test -count=1 -tags linkrank_static ./examples/...
check "Go's verifier without cgo" env CGO_ENABLED=0 go build ./verify
says_cgo_is_needed() { [[ $(CGO_ENABLED=0 go build ./examples/node 2>&1) == *"needs cgo"* ]]; }
check "Go's error without cgo" says_cgo_is_needed
check "Go and C give one root" go run ./internal/round -workload chain-18 -rounds 1
