// Package linkrank computes PageRank with the same bits on every GPU and CPU.
//
// A [Context] owns a device. It builds a [Graph] from links and a [Request] from a model's
// parameters; together they give a [Ranking], which answers queries and gives a Merkle [Tree].
//
// All of these are immutable and safe for concurrent use. Each holds memory outside Go's heap until
// its Close method is called, which may happen in any order, more than once, and while other calls
// are running. Later calls return [ErrClosed]. A finalizer closes what is forgotten, and a call
// that runs out of memory collects such handles and tries again, unless it used a stream or a group,
// or sorts in place.
//
// The library is found through pkg-config. The build tag linkrank_static links it statically.
package linkrank
