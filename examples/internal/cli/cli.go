// Package cli holds what the example programs share: flags, the list of URLs
// and the lines of output.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/politefetch/politefetch/fetcher"
)

// Home is the page that the examples name in their User-Agent unless given -contact.
const Home = "https://github.com/politefetch/politefetch"

// A UsageError is a wrong call. It ends the program with status 2.
type UsageError struct{ error }

// Usagef returns a UsageError.
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// Main runs a program and exits with its status. The first Ctrl-C cancels ctx,
// and the second kills the program.
func Main(name string, run func(ctx context.Context, args []string) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	err := run(ctx, os.Args[1:])
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	if _, wrongCall := errors.AsType[UsageError](err); wrongCall {
		os.Exit(2)
	}
	os.Exit(1)
}

// Flags is a flag set with the flags that every bot has. Add a program's own before Parse.
type Flags struct {
	*flag.FlagSet
	Agent, Contact string
	AllowPrivate   bool
	State, Redis   string
	Verbose        bool
}

// NewFlags returns the flags of a program. agent is its name unless given
// -agent, and usage is what follows "usage: " in its help.
func NewFlags(agent, usage string) *Flags {
	f := &Flags{FlagSet: flag.NewFlagSet(agent, flag.ContinueOnError)}
	f.Usage = func() {
		fmt.Fprintf(f.Output(), "usage: %s\n\n", usage)
		f.PrintDefaults()
	}
	f.StringVar(&f.Agent, "agent", agent, "the bot's `name`, as in robots.txt")
	f.StringVar(&f.Contact, "contact", Home, "the `URL` of the bot's information page, shown in the User-Agent")
	f.BoolVar(&f.AllowPrivate, "allow-private", false, "permit loopback and private addresses")
	f.StringVar(&f.State, "state", "", "keep pages, robots.txt files and pacing in this `folder` between runs")
	f.StringVar(&f.Redis, "redis", "", "share them with other processes through the Redis at this `URL`")
	f.BoolVar(&f.Verbose, "v", false, "log each step to standard error")
	return f
}

// Parse reads flags from anywhere in args, and returns the other arguments.
func (f *Flags) Parse(args []string) (rest []string, err error) {
	for len(args) > 0 {
		if err := f.FlagSet.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, Usagef("wrong call")
		}
		if args = f.Args(); len(args) > 0 {
			rest, args = append(rest, args[0]), args[1:]
		}
	}
	return rest, nil
}

// Client completes cfg from the flags and returns a client, and a func that
// closes it and its store.
func (f *Flags) Client(cfg fetcher.Config) (client *fetcher.Client, closeAll func(), err error) {
	cfg.Identity.Name, cfg.Identity.InfoURL = f.Agent, f.Contact
	cfg.Policy.AllowPrivate = f.AllowPrivate
	level := slog.LevelWarn
	if f.Verbose {
		level = slog.LevelDebug
	}
	if f.Verbose || f.State != "" || f.Redis != "" {
		cfg.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	}
	var closeStore func()
	if cfg.Store, closeStore, err = f.openStore(); err != nil {
		return nil, nil, err
	}
	if client, err = fetcher.New(cfg); err != nil {
		closeStore()
		return nil, nil, UsageError{err}
	}
	return client, func() {
		_ = client.Close()
		closeStore()
	}, nil
}
