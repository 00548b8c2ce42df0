package crawl

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
)

const defaultMaxSites = 256

var errNoFetcher = errors.New("crawl: Index.Fetcher is nil")

// An Index finds recipes and keeps them current. It stores nothing: it yields
// results as they come, and the caller keeps them. Its methods are safe for
// concurrent use.
//
// The methods that take an [iter.Seq] start on each value as it arrives, and
// range over it on a goroutine of their own. Leaving the loop over the results
// stops all requests, and ends that goroutine at the next value.
type Index struct {
	// Fetcher is required. Give it the policy [fetcher.Indexing].
	Fetcher fetcher.Fetcher
	// Hosts lists the sites on which discovery and feeds may run, each as "host"
	// or "host:port". By default there are none. Never fill it from what a user typed.
	Hosts []string

	// MaxPages is the batch: how many pages one run of discovery or of feeds asks
	// of each site. It and MaxQueue are as in [Walk], except that each redirect
	// counts as a page. Only those of a seed or a feed are followed past the cap.
	MaxPages, MaxQueue int
	// MaxSites caps the sites that are worked on at once; 256 by default.
	// So no more than MaxSites times MaxQueue links ever wait.
	MaxSites int
	// Known, if not nil, reports whether a URL was [Found] or [Skipped] before.
	// Discovery leaves such a page until last, and a feed leaves it alone, so that
	// a batch is spent on what is new. It is called on other goroutines, while
	// the loop over the results runs.
	Known func(url string) bool

	// Every is how often a recipe is due; [DefaultEvery] by default. See [Due].
	Every time.Duration
	// CheckImage has Refresh send one HEAD for each recipe's image, if that is on the page's origin.
	CheckImage bool
	// RunStart is when a refresh began, for one that is spread over several
	// calls. Refresh uses no robots.txt from before it. By default each call is a run.
	RunStart time.Time

	// Strategies are tried on each page before the built-in ones: see [recipe.Extract].
	Strategies []extract.Strategy[*recipe.Recipe]
}

// request is the model for all requests about a site. It holds under any policy.
func request(home string) fetcher.Request {
	return fetcher.Request{Batch: true, Allow: func(u *url.URL) bool { return site.Key(u) == home }}
}

// enabled returns the model for requests about a seed or feed, or why there may be none.
func (ix Index) enabled(link string) (fetcher.Request, error) {
	u, err := weburl.Parse(link)
	hosts, badHosts := site.NewList(ix.Hosts)
	switch {
	case err != nil:
		err = fmt.Errorf("%w: %w", fetcher.ErrBadLink, err)
	case badHosts != nil:
		err = fmt.Errorf("crawl.Index.Hosts: %w", badHosts)
	case len(hosts) == 0:
		err = fmt.Errorf("no host is enabled: to read this one, put %q in crawl.Index.Hosts", u.Host)
	case !hosts.Has(u):
		err = fmt.Errorf("%s is not among the enabled hosts (%.200s)", u.Host, strings.Join(ix.Hosts, ", "))
	}
	if err != nil {
		return fetcher.Request{}, &fetcher.Error{Kind: fetcher.ErrRefused, URL: link, Err: err}
	}
	req := request(site.Key(u))
	onSite := req.Allow
	req.Allow = func(u *url.URL) bool { return onSite(u) && hosts.Has(u) }
	return req, nil
}
