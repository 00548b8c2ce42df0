package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
	"github.com/politefetch/politefetch/robots"
)

const defaultMaxSites = 256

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
	// Known, if not nil, reports whether the index has the recipe at a URL.
	// Discovery leaves such a page until last, and a feed leaves it alone, so that
	// a batch is spent on what is new. It must be safe for concurrent use.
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

// An Entry is what an index keeps of a page. Store the Entry of each [Result],
// and give it to [Index.Refresh] when it is due. Only URL is required.
type Entry struct {
	URL string `json:"url"`
	// ETag and LastModified make the next request conditional, if there is a Recipe.
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
	// Recipe holds only what an index keeps: title, image, author, ingredients,
	// steps, canonical link, and a snippet as the Description. The snippet and
	// the image are cut or left out as the site asks.
	Recipe *recipe.Recipe `json:"recipe,omitempty"`
	// Due is when to refresh the entry.
	Due time.Time `json:"due,omitzero"`
}

// Digest is equal for entries that hold the same recipe of one site, whatever
// their URLs. Use it to keep a recipe once across runs. It is "" without a Recipe.
func (e Entry) Digest() string {
	if e.Recipe == nil {
		return ""
	}
	text := cmp.Or(strings.Join(e.Recipe.Ingredients, "\n")+strings.Join(e.Recipe.Instructions, "\n"), e.URL)
	return fmt.Sprintf("%016x", keyOf(siteOf(e.URL), e.Recipe.Title, text))
}

// A State says what to do with a [Result].
type State string

// The states. A result comes with an error if, and only if, it is Gone or Later.
const (
	// Found: a recipe that there was no earlier copy of. Store it.
	Found State = "found"
	// Changed: the recipe differs from the entry's. Store it.
	Changed State = "changed"
	// Unchanged: the recipe is as it was. Store the new due date.
	Unchanged State = "unchanged"
	// Gone: the page answers 404 or 410, or may not be read or indexed. Drop it.
	Gone State = "gone"
	// Later: any other failure. Keep what you have, and try again when it is due.
	Later State = "later"
)

// A Result is the outcome for one page.
type Result struct {
	// Entry's URL is the seed, link or entry as it was given. If the State is
	// Later, the rest is as it was given too, except for Due.
	Entry
	State State
	// FinalURL is where the page was found, after any redirects.
	FinalURL string
	// Depth is the number of links from the seed or feed to the page: zero for what the caller gave.
	Depth int
	// Permits is what the site permits to be done with the page. After a 304 it lacks what the meta tags say.
	Permits robots.Permits
	// ImageStatus is the answer to the HEAD of [Index.CheckImage], or zero if there was none.
	ImageStatus int
}

// request is the model for all requests about a site. It holds under any policy.
func request(home string) fetcher.Request {
	return fetcher.Request{Batch: true, Allow: func(u *url.URL) bool { return site.Key(u) == home }}
}

// enabled returns the model for requests about a seed or feed, or why there may be none.
func (ix Index) enabled(link string) (fetcher.Request, error) {
	var hosts site.List
	u, err := weburl.Parse(link)
	if err == nil {
		hosts, err = site.NewList(ix.Hosts)
	}
	if err == nil && !hosts.Has(u) {
		err = fmt.Errorf("%s is not an enabled host", u.Host)
	}
	if err != nil {
		return fetcher.Request{}, &fetcher.Error{Kind: fetcher.ErrRefused, URL: link, Err: err}
	}
	req := request(site.Key(u))
	onSite := req.Allow
	req.Allow = func(u *url.URL) bool { return onSite(u) && hosts.Has(u) }
	return req, nil
}

// read makes the result for a fetch of was.URL.
func (ix Index) read(was Entry, page *fetcher.Page, err error) (Result, error) {
	if err != nil {
		return ix.failed(was, err)
	}
	r := Result{Entry: was, State: Found, FinalURL: page.URL, Permits: page.Permits()}
	if !r.Permits.Indexable() {
		return ix.failed(was, &fetcher.Error{Kind: fetcher.ErrDisallowed, URL: page.URL, Status: page.Status, Page: page, Err: errNoIndex})
	}
	if page.Status == http.StatusNotModified && was.Recipe != nil {
		r.ETag, r.LastModified = cmp.Or(page.Header.Get("Etag"), was.ETag), cmp.Or(page.Header.Get("Last-Modified"), was.LastModified)
		r.Recipe = permitted(was.Recipe, was.Recipe.Description, r.Permits)
	} else {
		found, err := recipe.Extract(page.Document(), ix.Strategies...)
		if err != nil {
			r, err = ix.failed(was, err)
			r.FinalURL = page.URL
			return r, err
		}
		r.ETag, r.LastModified = page.Header.Get("Etag"), page.Header.Get("Last-Modified")
		r.Recipe = permitted(found, found.Snippet, r.Permits)
	}
	if r.Due = Due(was.URL, time.Now(), ix.Every); !r.Permits.UnavailableAfter.IsZero() {
		// A 304 would not show the meta tag again.
		r.ETag, r.LastModified = "", ""
		if r.Permits.UnavailableAfter.Before(r.Due) {
			r.Due = r.Permits.UnavailableAfter
		}
	}
	return r, nil
}

// retryEvery is the cycle on which an entry is tried again after a passing failure.
const retryEvery = 6 * time.Hour

func (ix Index) failed(was Entry, err error) (Result, error) {
	r, now := Result{Entry: was, State: Later}, time.Now()
	r.Due = Due(was.URL, now, ix.Every)
	failure, ok := errors.AsType[*fetcher.Error](err)
	switch {
	case !ok:
	case failure.Kind == fetcher.ErrDisallowed,
		failure.Kind == fetcher.ErrHTTP && (failure.Status == http.StatusNotFound || failure.Status == http.StatusGone):
		r = Result{Entry: Entry{URL: was.URL}, State: Gone}
		if failure.Page != nil {
			r.FinalURL, r.Permits = failure.Page.URL, failure.Page.Permits()
		}
	case notNow(failure) && sent(failure) == 0 && !failure.RetryAt.IsZero():
		r.Due = failure.RetryAt
	case notNow(failure), failure.Temporary():
		if r.Due = Due(was.URL, now, retryEvery); failure.RetryAt.After(r.Due) {
			r.Due = failure.RetryAt
		}
	}
	return r, err
}

var errNoIndex = errors.New("the site asks that the page be kept out of search indexes")

// permitted returns what an index may keep of a recipe.
func permitted(r *recipe.Recipe, snippet string, p robots.Permits) *recipe.Recipe {
	kept := &recipe.Recipe{
		Title: r.Title, Image: r.Image, Author: r.Author, Ingredients: r.Ingredients, Instructions: r.Instructions,
		Description: snippet, CanonicalURL: r.CanonicalURL,
	}
	if p.NoImageIndex {
		kept.Image = ""
	}
	if p.NoSnippet {
		kept.Description = ""
	} else if p.MaxSnippet > 0 && utf8.RuneCountInString(snippet) > p.MaxSnippet {
		// One character more shows whether the last word is whole.
		longer := []rune(snippet)[:p.MaxSnippet+1]
		kept.Description = string(longer[:p.MaxSnippet])
		if space := strings.LastIndexByte(string(longer), ' '); space > 0 {
			kept.Description = snippet[:space]
		}
	}
	return kept
}
