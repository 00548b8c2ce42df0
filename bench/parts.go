package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// A part is work that the table leaves out. setUp returns the work at a scale of 1 or 10.
type part struct {
	name, small string
	setUp       func(b *testing.B, scale int) (work func() error, err error)
}

// ownBenchmarks are the packages' benchmarks that run over the corpus.
var ownBenchmarks = []string{
	"test", "-C", "..", "-run", "^$", "-bench", "^Benchmark(Corpus|Parse|RealPages|Sign)$", "-p", "1",
	"./extract/...", "./robots", "./internal/wall", "./fetcher/webbotauth",
}

// mostGrowth is what ten times the input may cost. It leaves room for the CPU's caches, and none for a square.
const mostGrowth = 20

func timeParts(flags *flag.FlagSet) func() error {
	only := flags.String("only", "", "time only the parts that match this `regexp`, and skip the packages' own benchmarks")
	return func() error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		testing.Init()
		fmt.Println("| work | small input | CPU | ten times larger | clock, small |\n| --- | --- | --- | --- | --- |")
		worst, worstName := 0.0, ""
		for _, p := range parts {
			if !wanted.MatchString(p.name) {
				continue
			}
			small, clock, errSmall := p.time(1)
			large, _, errLarge := p.time(10)
			if err := errors.Join(errSmall, errLarge); err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			fmt.Printf("| %s | %s | %s | %s | %s |\n", p.name, p.small, timeText(small), timeText(large), timeText(clock))
			if large/small > worst {
				worst, worstName = large/small, p.name
			}
		}
		fmt.Println()
		if *only == "" {
			own := exec.Command("go", ownBenchmarks...)
			own.Stdout, own.Stderr = os.Stdout, os.Stderr
			if err := own.Run(); err != nil {
				return err
			}
		}
		var v verdict
		v.check(worst > 0 && worst < mostGrowth, "ten times the input costs %.1f times as much at worst (%s)", worst, worstName)
		return v.err()
	}
}

// time returns the nanoseconds of CPU and of the clock for one run of the work.
func (p part) time(scale int) (cpu, clock float64, err error) {
	err = errors.New("a program that it needs did not start")
	result := testing.Benchmark(func(b *testing.B) {
		work, failed := p.setUp(b, scale)
		if err = failed; err == nil {
			err = work() // to warm up
		}
		if err != nil {
			b.SkipNow()
		}
		cpu = float64(cpuOf(func() {
			for b.Loop() {
				if failed := work(); failed != nil {
					err = failed
				}
			}
		}))
	})
	return cpu / float64(result.N), float64(result.T) / float64(result.N), err
}
