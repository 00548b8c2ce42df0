// Command groceryservice is a web service that turns a pasted link into a grocery list.
//
//	groceryservice [flags]
//
// Open the address that it prints. All visitors share one client, so a site sees
// one polite bot however many of them paste its recipes. /bot is the page that
// tells site owners about it.
package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
)

func main() {
	cli.Main("groceryservice", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout) })
}

func run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := cli.NewFlags("PolitefetchGroceries", "groceryservice [flags]")
	address := flags.String("listen", "localhost:8080", "the `address` to serve on")
	rest, err := flags.Parse(args)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return cli.Usagef("links are pasted into the web page, not given as arguments")
	}
	client, closeClient, err := flags.Client(fetcher.Config{Policy: fetcher.OnDemand()})
	if err != nil {
		return err
	}
	defer closeClient()
	service, err := newService(client)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "http://%s\n", listener.Addr())

	server := &http.Server{
		Handler: service, ReadTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx }, // so that fetches end with the program
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}
