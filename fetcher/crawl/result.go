package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/robots"
)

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
	return fmt.Sprintf("%016x", keyOf(siteOf(e.URL), e.Recipe.Title, e.text()))
}

// text is the recipe below its title. Where there is none, it is like no other page's.
func (e Entry) text() string {
	return cmp.Or(strings.Join(e.Recipe.Ingredients, "\n")+strings.Join(e.Recipe.Instructions, "\n"), e.URL)
}

// A State says what to do with a [Result].
type State string

// The states. The first three come with a Recipe and no error, the others with an error.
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
	// Skipped: a feed's entry was read, and gave nothing to keep. Have
	// [Index.Known] report its URL, or the next poll reads it again.
	Skipped State = "skipped"
	// Stopped: no page is meant, and there is no URL. The run, or one site's part
	// of it, ended early, and the error says why.
	Stopped State = "stopped"
)

// A Result is the outcome for one page, unless its State is [Stopped].
type Result struct {
	// Entry's URL is the seed, link or entry as it was given. If the State is
	// Later, the rest is as it was given too, except for Due.
	Entry
	State State `json:"state"`
	// FinalURL is where the page was found, after any redirects.
	FinalURL string `json:"final_url,omitempty"`
	// Depth is the number of links from the seed or feed to the page: zero for what the caller gave.
	Depth int `json:"depth,omitempty"`
	// Permits is what the site permits to be done with the page. After a 304 it lacks what the meta tags say.
	Permits robots.Permits `json:"permits,omitzero"`
	// ImageStatus is the answer to the HEAD of [Index.CheckImage], or zero if there was none.
	ImageStatus int `json:"image_status,omitempty"`
}

// unfit is the whole of a run that cannot begin.
func unfit(why error) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) { yield(Result{State: Stopped}, why) }
}

// read makes the result for a fetch of was.URL.
func (ix Index) read(was Entry, page *fetcher.Page, err error) (Result, error) {
	if err != nil {
		return ix.failed(was, err)
	}
	r := Result{Entry: was, State: Found, FinalURL: page.URL, Permits: page.Permits()}
	// The policy Indexing has made both checks, but the Fetcher may have another.
	if page.Document().Paywalled() {
		return ix.failed(was, &fetcher.Error{Kind: fetcher.ErrLogin, URL: page.URL, Status: page.Status, Hops: page.Hops, Err: errPaywall})
	}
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
		r = Result{URL: was.URL, State: Gone}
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

var (
	errNoIndex = errors.New("the site asks that the page be kept out of search indexes")
	errPaywall = errors.New("the page says that it is behind a paywall")
)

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
