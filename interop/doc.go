// Package interop tests kith against programs that other people wrote: the
// official MCP SDK for Python, the official MCP memory server, and curl. It also
// runs the examples. The tests need Node and Python, so they have the build tag
// interop and run under make test-interop. The package serves kith alone.
package interop
