// Command indexservice runs the recipe index as a service, on the River job queue.
//
// "indexservice serve" is a worker. The other commands are the operator's: they
// change the database, and running workers follow. With no flags all state is in
// one SQLite file and a folder beside it; several workers share PostgreSQL and Redis.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
)

const usage = `indexservice serve [flags]                      run a worker
       indexservice enable [-feed URL]... [SEED_URL...]  discover from these seeds, and poll these feeds
       indexservice slow HOST GAP                      leave at least GAP, such as 30s, between requests; 0 undoes it
       indexservice off HOST                           send the host nothing
       indexservice on HOST                            undo that
       indexservice add URL...                         index these pages and no others; enables nothing
       indexservice hosts                              list the hosts, as JSON lines
       indexservice recipes                            list the recipes, as JSON lines
Each takes -db. "indexservice COMMAND -h" lists the flags.`

func main() {
	cli.Main("indexservice", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout) })
}

// An action is a command whose flags are parsed.
type action func(ctx context.Context, db *database, args []string) error

func run(ctx context.Context, args []string, stdout io.Writer) error {
	name := ""
	if len(args) > 0 {
		name = args[0]
	}
	flags := cli.NewFlags("PolitefetchIndex", usage)
	if name != "serve" { // only a worker is a bot
		help := flags.Usage
		flags.FlagSet = flag.NewFlagSet(name, flag.ContinueOnError)
		flags.Usage = help
	}
	source := flags.String("db", "", "an SQLite `file` or a postgres:// URL; by default $INDEX_DB, or else index.db")

	var act action
	switch name {
	case "serve":
		act = serveCommand(flags)
	case "enable":
		act = enableCommand(flags)
	case "slow":
		act = slow
	case "off", "on":
		act = switchCommand(name == "off")
	case "add":
		act = add
	case "hosts":
		act = func(ctx context.Context, db *database, _ []string) error { return listHosts(ctx, db, stdout) }
	case "recipes":
		act = func(ctx context.Context, db *database, _ []string) error { return listRecipes(ctx, db, stdout) }
	case "help", "-h", "-help", "--help":
		fmt.Fprintln(stdout, "usage:", usage)
		return nil
	default:
		return cli.Usagef("start with a command\nusage: %s", usage)
	}
	rest, err := flags.Parse(args[1:])
	if err != nil {
		return err
	}
	// A mistyped path must not make "off" succeed on a database that no worker reads.
	mayCreate := name == "serve" || name == "enable" || name == "add"
	db, err := open(ctx, cmp.Or(*source, os.Getenv("INDEX_DB"), "index.db"), mayCreate)
	if err != nil {
		return fmt.Errorf("opening the database: %w", err)
	}
	defer db.Close()
	return act(ctx, db, rest)
}
