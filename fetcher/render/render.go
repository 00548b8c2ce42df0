// Package render runs a page's JavaScript, for the pages that show nothing
// without it. A [Renderer] wraps another [fetcher.Fetcher], and drives the
// system's Chromium or Chrome.
//
// The browser has no network of its own. It gets the page from the copy in
// hand, and each script or piece of data from the wrapped Fetcher, under the
// same robots.txt rules, pace and address guard as any other request.
// It gets an empty style sheet for each that it asks for. Everything else is
// refused: images, fonts, frames, pop-ups, other pages, trackers, forms, POSTs,
// beacons and sockets.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"sync"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/internal/shell"
	"github.com/politefetch/politefetch/fetcher/internal/trackers"
	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
)

var (
	// ErrNoBrowser is the cause of the [fetcher.ErrUnavailable] that a page gets
	// if it needs a browser and there is none. [New] fails with it for a wrong Path.
	ErrNoBrowser = errors.New("no Chromium or Chrome was found")
	// ErrCutShort matches the Incomplete of a page whose render ran out of time,
	// requests or bytes, or whose script polls or loops without end.
	ErrCutShort = errors.New("the render was cut short")

	errClosed = errors.New("the renderer is closed")
)

// Config configures a [Renderer]. The zero value is ready to use.
type Config struct {
	// Path is the browser's program, which must exist. By default Chromium or
	// Chrome is looked for under its usual names, when a page first needs it.
	Path string
	// Timeout limits one render, the waits for each host's turn included, from
	// when it gets a tab. The default is 90 seconds.
	Timeout time.Duration
	// MaxRequests limits the scripts and data fetched for one page. The default is 50.
	MaxRequests int
	// MaxTabs is how many pages are rendered at once; others wait. The default is 4.
	MaxTabs int
	// Trackers extends the built-in list of what the browser may not ask for. An
	// entry is a host ("stats.example"), a host with its subdomains
	// ("*.stats.example"), a path on any host ("/count.js"), or a host and a path.
	Trackers []string
	// Needs decides which pages go to the browser. The default is [NeedsJavaScript].
	Needs func(*extract.Document) bool
}

// NeedsJavaScript reports whether a page must run its scripts to show its
// content. Such a page has a script that is not a tracker's, gives no recipe and
// no street address, and either shows next to no text, or shows little and has a
// sign of an app: an empty mount point, an unfilled template, or a note that
// asks for JavaScript or says that it is loading.
func NeedsJavaScript(doc *extract.Document) bool { return shell.Is(doc) }

// A Renderer is a [fetcher.Fetcher] that runs JavaScript where a page needs it.
// It starts the browser for the first such page, keeps it for the next, and
// starts another if it crashes. It is safe for concurrent use.
type Renderer struct {
	next     fetcher.Fetcher
	config   Config
	trackers trackers.List

	life  context.Context
	close context.CancelFunc
	once  sync.Once
	tabs  chan struct{}          // holds a token for each open tab
	slot  chan *chromium.Browser // holds the browser, or nil; who takes it may replace it
}

// New returns a Renderer that gets pages, scripts and data from next.
// It starts no browser. The caller must close it.
func New(next fetcher.Fetcher, config Config) (*Renderer, error) {
	if next == nil {
		return nil, errors.New("render: New needs a Fetcher to wrap")
	}
	if config.Timeout < 0 || config.MaxRequests < 0 || config.MaxTabs < 0 {
		return nil, errors.New("render: Timeout, MaxRequests and MaxTabs cannot be negative")
	}
	if config.Path != "" {
		if _, err := exec.LookPath(config.Path); err != nil {
			return nil, fmt.Errorf("render: Path: %w: %w", ErrNoBrowser, err)
		}
	}
	config.Timeout = cmp.Or(config.Timeout, 90*time.Second)
	config.MaxRequests = cmp.Or(config.MaxRequests, 50)
	if config.Needs == nil {
		config.Needs = NeedsJavaScript
	}
	r := &Renderer{next: next, config: config, tabs: make(chan struct{}, cmp.Or(config.MaxTabs, 4)), slot: make(chan *chromium.Browser, 1)}
	for _, pattern := range config.Trackers {
		if err := r.trackers.Add(pattern); err != nil {
			return nil, fmt.Errorf("render: Trackers: %w", err)
		}
	}
	r.life, r.close = context.WithCancel(context.Background())
	r.slot <- nil
	return r, nil
}

// Fetch reads a page and, if it needs JavaScript, renders it. A rendered page
// has Rendered set and a body in UTF-8; its Incomplete says if content may be
// missing. Answers to HEAD, and to requests that name Types, are never rendered.
//
// A failure of the browser is a [fetcher.ErrUnavailable] for that page alone. If
// the page stays empty because its own site was busy, down or put up a bot
// check, the error is that of the script or data that failed.
func (r *Renderer) Fetch(ctx context.Context, req fetcher.Request) (*fetcher.Page, error) {
	page, err := r.next.Fetch(ctx, req)
	if err != nil || len(req.Types) > 0 || req.Method == http.MethodHead || len(page.Body) == 0 || !r.config.Needs(page.Document()) {
		return page, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.life, cancel)()

	rendered, err := r.render(ctx, req, page)
	if errors.Is(err, chromium.ErrGone) {
		// Another page may have been the cause, so this one gets a second browser.
		rendered, err = r.render(ctx, req, page)
	}
	if _, classified := errors.AsType[*fetcher.Error](err); err == nil || classified {
		return rendered, err
	}
	kind := fetcher.ErrUnavailable
	if r.life.Err() != nil {
		err = errClosed
	} else if errors.Is(err, chromium.ErrTooLarge) {
		kind = fetcher.ErrRefused
	}
	return nil, failure(page, kind, fmt.Errorf("the page needs JavaScript, but %w", explain(err)))
}

func explain(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the call ended first: %w", err)
	}
	return err
}

func failure(page *fetcher.Page, kind fetcher.Kind, err error) error {
	return &fetcher.Error{Kind: kind, URL: page.URL, Status: page.Status, Hops: page.Hops, Err: err}
}

// browser returns the running browser, after starting one if need be.
func (r *Renderer) browser(ctx context.Context) (b *chromium.Browser, err error) {
	select {
	case b = <-r.slot:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { r.slot <- b }()
	if b != nil {
		if b.Alive() {
			return b, nil
		}
		b.Close()
	}
	if b, err = chromium.Start(ctx, r.config.Path); errors.Is(err, chromium.ErrNotFound) {
		err = fmt.Errorf("%w: install one, or give its path", ErrNoBrowser)
	}
	return b, err
}

// Close ends the renders under way, and returns when the browser's processes
// and files are gone. It does not close the wrapped Fetcher. The error is always nil.
func (r *Renderer) Close() error {
	r.once.Do(func() {
		r.close()
		if b := <-r.slot; b != nil { // never put back, so no other can start
			b.Close()
		}
	})
	return nil
}
