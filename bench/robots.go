package main

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/gocolly/colly/v2"
	"github.com/temoto/robotstxt"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/robots"
)

var (
	usualPaths = []string{"/", "/about/", "/recipes/lemon-tart/", "/search?q=tart", "/wp-content/uploads/2021/03/tart.jpg"}
	rulePath   = regexp.MustCompile(`(?i)allow:[ \t]*(/[^\s#]*)`)
	literal    = strings.NewReplacer("*", "a", "$", "")
)

// pathsToCheck returns five usual paths, and five that the file's own rules speak of, if it has any.
func pathsToCheck(file []byte) []string {
	rules := rulePath.FindAllSubmatch(file, -1)
	paths := slices.Concat(usualPaths, usualPaths)
	for i := 0; i < len(usualPaths) && len(rules) > 0; i++ {
		paths[i] = literal.Replace(string(rules[i*len(rules)/len(usualPaths)][1]))
	}
	return paths
}

// readable leaves out the few files that colly's parser rejects, and those that are bot checks.
func readable(files [][]byte) [][]byte {
	return slices.DeleteFunc(slices.Clone(files), func(file []byte) bool {
		if _, err := robotstxt.FromBytes(file); err != nil {
			return true
		}
		_, check := wall.Challenge(http.StatusOK, nil, file)
		return check
	})
}

// checkCost times one check against rules that are parsed already.
func checkCost(r *rig, contender string) (sample, error) {
	type file struct {
		ours   *robots.Rules
		theirs *robotstxt.RobotsData
		paths  []string
	}
	var files []file
	checks, agreed := 0, 0
	for _, body := range r.robots {
		theirs, err := robotstxt.FromBytes(body)
		if err != nil {
			return sample{}, err
		}
		f := file{robots.Parse(body, botName), theirs, pathsToCheck(body)}
		for _, path := range f.paths {
			if checks++; f.ours.Allows(path) == f.theirs.TestAgent(path, botName) {
				agreed++
			}
		}
		files = append(files, f)
	}
	if agreed < checks*95/100 { // the peer departs from RFC 9309 in places
		return sample{}, fmt.Errorf("the two agree on only %d of %d checks", agreed, checks)
	}

	passes, allows := 200, func(f *file, path string) bool { return f.ours.Allows(path) }
	if contender == withColly {
		passes, allows = 20, func(f *file, path string) bool { return f.theirs.TestAgent(path, botName) }
	}
	runtime.GC()
	cpu := cpuOf(func() {
		for range passes {
			for i := range files {
				for _, path := range files[i].paths {
					allows(&files[i], path)
				}
			}
		}
	})
	return sample{cost: float64(cpu) / float64(passes*checks)}, nil
}

// heapCost is what a client holds for each host, once it has seen them all twice.
func heapCost(r *rig, contender string) (sample, error) {
	const hosts = 50_000
	sites := sitesWith(r.robots...)
	before := liveHeap()
	read, err := contenders[contender](setting{base: sites, cacheBytes: 1})
	if err != nil {
		return sample{}, err
	}
	for i := range 2 * hosts {
		if _, err := read(manySitesURL(i%hosts) + fmt.Sprint(i)); err != nil && !disallowed(err) {
			return sample{}, err
		}
	}
	held := liveHeap() - before
	runtime.KeepAlive(r.lastReader)
	r.lastReader = read
	if loads := sites.loads.Load(); loads != hosts {
		return sample{}, fmt.Errorf("robots.txt was loaded %d times for %d hosts", loads, hosts)
	}
	return sample{cost: held / hosts}, nil
}

func disallowed(err error) bool {
	return errors.Is(err, fetcher.ErrDisallowed) || errors.Is(err, colly.ErrRobotsTxtBlocked)
}
