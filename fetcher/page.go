package fetcher

import (
	"net/http"
	"sync"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/robots"
)

// A Page is a complete answer with status 2xx, or 304 to a conditional [Request].
// Its methods are safe for concurrent use.
type Page struct {
	// URL is where the page was found, after any redirects.
	URL    string
	Status int
	Header http.Header
	// Body is decompressed, in the page's own character set. The cache and other
	// callers share it, so copy it before changing it.
	Body []byte
	// Hops tells how the page was got: one for the link, and one for each redirect.
	Hops []Hop
	// Rendered reports that Body is what a browser made of the page, by running its JavaScript.
	Rendered bool
	// Incomplete, if not nil, says why a rendered Body may lack content: the
	// render ran out of its budget, or a script or data could not be had.
	Incomplete error

	bot  string // whose robots meta tags count
	once sync.Once
	doc  *extract.Document
}

// Document returns the page for an extractor. Each call returns the same one.
func (p *Page) Document() *extract.Document {
	p.once.Do(func() { p.doc = extract.NewDocument(p.Body, p.Header.Get("Content-Type"), p.URL) })
	return p.doc
}

// Permits returns what the site permits to be done with the page (indexing,
// snippets, AI training), by its robots.txt, its headers and its meta tags.
func (p *Page) Permits() robots.Permits {
	var permits robots.Permits
	if len(p.Hops) > 0 {
		permits = p.Hops[len(p.Hops)-1].Robots.Permits
	}
	return permits.WithPage(p.bot, p.Header, p.Document().Metas())
}

// WithBody returns a copy of the page that has another body, such as the HTML
// that a browser made of it. It is for a [Fetcher] that wraps another.
func (p *Page) WithBody(body []byte) *Page {
	return &Page{URL: p.URL, Status: p.Status, Header: p.Header.Clone(), Body: body, Hops: p.Hops, bot: p.bot}
}
