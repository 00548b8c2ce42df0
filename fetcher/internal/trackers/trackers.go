// Package trackers knows analytics and advertising trackers by host and by path.
//
// The hosts come from third-party-web, by Patrick Hulce and its contributors,
// under the MIT licence (see hosts.txt). The corrections and paths in own.txt are ours.
package trackers

import (
	_ "embed"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/politefetch/politefetch/internal/site"
)

//go:generate go run generate.go third-party-web@0.30.0

var (
	//go:embed hosts.txt
	generated string
	//go:embed own.txt
	own string
)

// A List is a set of patterns. The zero value is empty.
// It is safe for concurrent use once nothing more is added.
type List struct {
	// paths holds the paths that are listed for each host pattern, each between
	// slashes. The pattern "" is every host, and the path "/" every path.
	paths map[string][]string
}

// Add adds a pattern: a host ("stats.example"), a host with all its subdomains
// ("*.stats.example"), a path on any host ("/pixel.js"), or a host and a path.
// A path matches whole segments, anywhere in a URL's path. Case is ignored.
func (l *List) Add(pattern string) error {
	host, p, _ := strings.Cut(strings.ToLower(strings.TrimSpace(pattern)), "/")
	name, subdomains := strings.CutPrefix(host, "*.")
	if p = enclose(p); name == "" && (subdomains || p == "/") || strings.ContainsAny(name, ":* ?#") || strings.ContainsAny(p, "*?#") {
		return fmt.Errorf(`%q is not a host, "*.host", "/path" or "host/path"`, pattern)
	}
	if host = site.Hostname(name); subdomains {
		host = "*." + host
	}
	if l.paths == nil {
		l.paths = map[string][]string{}
	}
	l.paths[host] = append(l.paths[host], p)
	return nil
}

// enclose cleans a path and puts it between slashes.
func enclose(p string) string { return strings.TrimSuffix(path.Clean("/"+p), "/") + "/" }

// Match reports whether a pattern matches u.
func (l *List) Match(u *url.URL) bool {
	host, p := site.Hostname(u.Hostname()), enclose(strings.ToLower(u.Path))
	listed := func(host string) bool {
		for _, part := range l.paths[host] {
			if strings.Contains(p, part) {
				return true
			}
		}
		return false
	}
	if listed("") || listed(host) {
		return true
	}
	for ; host != ""; _, host, _ = strings.Cut(host, ".") {
		if listed("*." + host) {
			return true
		}
	}
	return false
}

// Known reports whether u is a tracker's, by the built-in list or by the shape of its query.
func Known(u *url.URL) bool { return builtIn().Match(u) || hasTagID(u.Query()) }

var builtIn = sync.OnceValue(func() *List {
	l := &List{}
	for line := range strings.Lines(generated + own) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '!':
			delete(l.paths, line[1:])
		default:
			if err := l.Add(line); err != nil {
				panic("trackers: the embedded list is broken: " + err.Error())
			}
		}
	}
	return l
})

var pixelEvents = strings.Fields("PageView ViewContent Lead Contact FindLocation Schedule Search AddToCart InitiateCheckout Purchase Microdata")

// hasTagID recognises Google's, Meta's and Matomo's tags under any host and
// path, as server-side tagging serves them.
func hasTagID(query url.Values) bool {
	for _, id := range []string{query.Get("id"), query.Get("tid")} {
		kind, rest, _ := strings.Cut(id, "-")
		switch kind {
		case "G", "GT", "GTM", "UA", "AW", "DC":
			if len(rest) >= 6 && rest == strings.ToUpper(rest) {
				return true
			}
		}
	}
	return query.Has("id") && slices.Contains(pixelEvents, query.Get("ev")) || query.Has("idsite") && query.Has("rec")
}
