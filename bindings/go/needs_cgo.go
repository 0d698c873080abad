//go:build !cgo

package linkrank

// Without this, the build would fail in the importing program, on the first name that it uses.
var _ int = "linkrank needs cgo: set CGO_ENABLED=1 and install a C compiler"
