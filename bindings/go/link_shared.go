//go:build !linkrank_static

package linkrank

// #cgo pkg-config: linkrank
import "C"
