package main

import (
	"fmt"
	"path/filepath"
)

const (
	// knownHosts is few enough for net/http's default pool to keep a connection to each.
	knownHosts = 64
	// workers divides knownHosts, so that no two of them ask one host.
	workers = 8
)

// A load is the work of a row that goes over the network.
type load struct {
	kind            string // of page
	extract, secure bool
	// newHosts gives each page a host of its own, and starts all at once.
	newHosts bool
	// passes is how many requests are made for each page in the corpus.
	passes int
}

func (l load) cost(r *rig, contender string) (sample, error) {
	s := r.plain
	if l.secure {
		s = r.secure
	}
	j := job{Contender: contender, Extract: l.extract, Certificate: s.Certificate, Workers: workers}
	if r.profiles != "" && (contender == withFetch || contender == withTransport) {
		j.Profile = filepath.Join(r.profiles, r.row+".pprof")
	}
	hosts := knownHosts
	if l.newHosts {
		hosts, j.Workers = len(r.pages), len(r.pages)
	} else {
		for i, site := range s.Sites[:hosts] {
			j.WarmUp = append(j.WarmUp, site+pathTo(l.kind, i, -1))
		}
	}
	for i := range l.passes * len(r.pages) {
		j.URLs = append(j.URLs, s.Sites[i%hosts]+pathTo(l.kind, i%len(r.pages), i))
	}

	run := j.run
	if contender == withReader {
		run = func() (outcome, error) { return runReader(r.reader, j.URLs) }
	}
	o, err := run()
	if err != nil {
		return sample{}, err
	}
	seen, err := s.tally()
	if err != nil {
		return sample{}, err
	}
	if want := len(j.WarmUp) + len(j.URLs); seen.Others != want {
		return sample{}, fmt.Errorf("the server was asked for %d pages, not %d", seen.Others, want)
	}
	if contender != withNetHTTP && seen.Robots < hosts {
		return sample{}, fmt.Errorf("only %d of %d hosts were asked for robots.txt", seen.Robots, hosts)
	}
	right, err := l.check(r.pages, o.Readings, contender != withReader)
	return sample{cost: float64(o.CPU) / float64(len(j.URLs)), right: right}, err
}

// check sees that every page came whole, and returns the percentage of recipes that are right.
func (l load) check(pages []page, readings []reading, sized bool) (float64, error) {
	right := 0
	for i, got := range readings {
		p := pages[i%len(pages)]
		want := len(smallPage)
		if l.kind == "recipe" {
			want = p.size()
		}
		if sized && got.Size != want {
			return 0, fmt.Errorf("page %d came with %d bytes, not %d", i, got.Size, want)
		}
		if l.extract && p.Want.matches(got.Recipe) {
			right++
		}
	}
	return 100 * float64(right) / float64(len(readings)), nil
}
