package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// A row is one kind of work, and how much cheaper than its peer ours must be.
type row struct {
	name, work string
	ours, peer string
	others     []string
	must, aim  float64
	text       func(float64) string
	// cost runs one contender once, and checks its results.
	cost func(r *rig, contender string) (sample, error)
}

// A sample is the cost of one page, check or host.
type sample struct {
	cost  float64
	right float64 // the percentage of recipes read right, where any are read
}

// leastRight is the percentage of recipes that we must read right for a row to count.
const leastRight = 80

var (
	beside = []string{withTunedColly, withNetHTTP}

	rows = []row{
		{"reader", "fetch and extract a recipe, a new host each time, through `recipereader`",
			withReader, withColly, beside, 3, 4, timeText, load{kind: "recipe", extract: true, newHosts: true, passes: 1}.cost},
		{"known", "the same through `Fetch`, hosts already known",
			withFetch, withColly, beside, 3, 5, timeText, load{kind: "recipe", extract: true, passes: 2}.cost},
		{"tls", "the same with a new TLS connection each time",
			withFetch, withColly, beside, 2, 3, timeText, load{kind: "recipe", extract: true, secure: true, passes: 1}.cost},
		{"fetch", "fetch only, real pages, `Fetch`",
			withFetch, withColly, beside, 2, 2.5, timeText, load{kind: "recipe", passes: 4}.cost},
		{"transport", "fetch only, real pages, `Transport()` and `io.ReadAll`",
			withTransport, withNetHTTP, []string{withColly, withTunedColly}, 1.3, 2, timeText, load{kind: "recipe", passes: 4}.cost},
		{"small", "fetch only, 2 KB pages",
			withFetch, withColly, beside, 1, 1.5, timeText, load{kind: "small", passes: 200}.cost},
		{"robots", "one robots.txt check, mean over the real files (colly's is temoto/robotstxt)",
			withFetch, withColly, nil, 10, 18, timeText, checkCost},
		{"heap", "heap for each of 50,000 hosts, each with its own robots.txt, pages aside",
			withFetch, withColly, nil, 3, 5, sizeText, heapCost},
	}
)

func table(flags *flag.FlagSet) func() error {
	rounds := flags.Int("rounds", 5, "how often each contender runs; the median counts")
	only := flags.String("rows", "", "run only the rows that match this `regexp`: reader, known, tls, fetch, transport, small, robots, heap")
	profiles := flags.String("profiles", "", "write our CPU profiles to this `folder`")
	return func() error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		chosen := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return !wanted.MatchString(w.name) })
		if len(chosen) == 0 || *rounds < 1 {
			return errors.New("-rows and -rounds leave nothing to run")
		}
		r, err := newRig(*profiles)
		if err != nil {
			return err
		}
		defer r.close()

		fmt.Printf("%s, %s/%s, %d cores; medians of %d rounds\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds)
		fmt.Println("| work | politefetch | colly | tuned colly | net/http | cheaper by (range) | must | aim |")
		fmt.Println(strings.Repeat("| --- ", 8) + "|")
		results := make([]result, len(chosen))
		for i, w := range chosen {
			if results[i], err = r.measure(w, *rounds); err != nil {
				return err
			}
			fmt.Println(results[i])
		}
		fmt.Println()
		var v verdict
		for _, res := range results {
			res.judge(&v)
		}
		return v.err()
	}
}

// A result holds each contender's cost in each round.
type result struct {
	row
	costs map[string][]float64
	right map[string]float64 // in the worst round
}

// measure interleaves the contenders, and starts each round with the next of them.
func (r *rig) measure(w row, rounds int) (result, error) {
	res := result{w, map[string][]float64{}, map[string]float64{}}
	all := append([]string{w.ours, w.peer}, w.others...)
	r.row = w.name
	for round := range rounds {
		for i := range all {
			contender := all[(i+round)%len(all)]
			s, err := w.cost(r, contender)
			if err != nil {
				return res, fmt.Errorf("row %s, %s: %w", w.name, contender, err)
			}
			res.costs[contender] = append(res.costs[contender], s.cost)
			if round == 0 || s.right < res.right[contender] {
				res.right[contender] = s.right
			}
		}
	}
	return res, nil
}

// ratios has the peer's cost over ours, round by round.
func (r result) ratios() (ratios []float64) {
	for i, ours := range r.costs[r.ours] {
		ratios = append(ratios, r.costs[r.peer][i]/ours)
	}
	return ratios
}

func (r result) String() string {
	cells := []string{r.work}
	for _, contender := range []string{r.ours, withColly, withTunedColly, withNetHTTP} {
		cell := ""
		if costs := r.costs[contender]; costs != nil {
			cell = r.text(median(costs))
		}
		if contender == r.peer {
			cell = "**" + cell + "**"
		}
		cells = append(cells, cell)
	}
	ratios := r.ratios()
	return fmt.Sprintf("| %s | %.2fx (%.1f-%.1f) | %gx | %gx |",
		strings.Join(cells, " | "), median(ratios), slices.Min(ratios), slices.Max(ratios), r.must, r.aim)
}

func (r result) judge(v *verdict) {
	ratio, aim := median(r.ratios()), "short of"
	if ratio >= r.aim {
		aim = "at or beyond"
	}
	v.check(ratio >= r.must, "%s: %.2fx cheaper than %s, %s the aim", r.name, ratio, r.peer, aim)
	if r.right[r.peer] > 0 {
		v.check(r.right[r.ours] >= leastRight, "%s: %.1f%% of the recipes right (colly %.1f%%, tuned colly %.1f%%, net/http %.1f%%)",
			r.name, r.right[r.ours], r.right[withColly], r.right[withTunedColly], r.right[withNetHTTP])
	}
}

// A rig is what the rows share.
type rig struct {
	pages         []page
	robots        [][]byte
	plain, secure *server
	dir, reader   string
	profiles, row string
	// lastReader is kept through the next measurement of the heap. A stopped timer
	// can hold on to it, and being freed halfway it would count against the next.
	lastReader reader
}

func newRig(profiles string) (_ *rig, err error) {
	r := &rig{profiles: profiles}
	defer func() {
		if err != nil {
			r.close()
		}
	}()
	if r.pages, err = recipePages(); err != nil {
		return nil, err
	}
	if r.robots, err = robotsFiles(); err != nil {
		return nil, err
	}
	r.robots = readable(r.robots)
	if r.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return nil, err
	}
	if r.reader, err = buildReader(r.dir); err != nil {
		return nil, err
	}
	if r.plain, err = startServer(max(len(r.pages), knownHosts), false); err != nil {
		return nil, err
	}
	r.secure, err = startServer(knownHosts, true)
	return r, err
}

func (r *rig) close() {
	for _, s := range []*server{r.plain, r.secure} {
		if s != nil {
			s.stop()
		}
	}
	_ = os.RemoveAll(r.dir)
}
