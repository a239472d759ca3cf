// Command kith is long-term memory for AI agents. `kith serve` runs the server;
// most other commands are its clients, and start it if need be. This package
// only wires and prints, with one file for each command.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // the first signal asks for a clean end; a second is obeyed at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
