//go:build linkrank_static

package linkrank

// #cgo pkg-config: linkrank-static
import "C"
