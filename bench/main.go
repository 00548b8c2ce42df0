// Command bench measures politefetch beside colly and net/http, and at scale.
//
//	POLITEFETCH_CORPUS=folder go run -C bench . [command] [flags]
//
// Without a command it prints the side-by-side table. Each command ends with a
// verdict, and exits with status 1 if that is a failure. All traffic goes to a
// server process of its own on 127.0.0.0/8. See docs/performance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
)

// A command declares its flags, and returns what to run once they are parsed.
type command struct {
	name, about string // about is empty for the commands that bench starts itself
	setUp       func(*flag.FlagSet) func() error
}

var commands = []command{
	{"table", "CPU and heap beside colly and net/http (the default)", table},
	{"busy", "the rate and the gaps at 1,000 busy hosts", busy},
	{"million", "memory and CPU over a million hosts", million},
	{"waiters", "100,000 callers waiting at once", waiters},
	{"soak", "ten minutes of good, slow, broken and endless sites", soak},
	{"parts", "what the table leaves out, on small and on larger inputs", timeParts},
	{"serve", "", serve},
	{"trial", "", trial},
}

func main() {
	name, args := "table", os.Args[1:]
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	for _, c := range commands {
		if c.name != name {
			continue
		}
		flags := flag.NewFlagSet(name, flag.ExitOnError)
		run := c.setUp(flags)
		_ = flags.Parse(args) // it exits on an error
		if err := run(); err != nil {
			fmt.Fprintf(os.Stderr, "bench %s: %v\n", name, err)
			os.Exit(1)
		}
		return
	}
	fmt.Fprintf(os.Stderr, "bench: there is no command %q. There are:\n", name)
	for _, c := range commands {
		if c.about != "" {
			fmt.Fprintf(os.Stderr, "  %-8s %s\n", c.name, c.about)
		}
	}
	os.Exit(2)
}

// A verdict prints checks as they are made, and remembers whether one failed.
type verdict struct{ failed bool }

func (v *verdict) check(holds bool, format string, args ...any) {
	mark := "pass"
	if !holds {
		mark, v.failed = "FAIL", true
	}
	fmt.Printf("%s  %s\n", mark, fmt.Sprintf(format, args...))
}

func (v *verdict) err() error {
	if v.failed {
		return errors.New("FAIL")
	}
	fmt.Println("PASS")
	return nil
}
