package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/internal/shell"
	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
	"github.com/politefetch/politefetch/internal/wall"
)

const (
	htmlUTF8 = "text/html; charset=utf-8"
	maxHTML  = 10 << 20

	// A page is looked at this often. Quiet is counted in looks and not by the
	// clock, so that a busy machine does not make a page seem finished.
	lookEvery = 100 * time.Millisecond

	// How many looks without a request or new text end a render: a page that
	// has drawn little or nothing may still be waiting on a timer.
	quietWhenComplete = 10
	quietWhenPartial  = 25
	quietWhenBlank    = 50
	// quietNetwork is how many looks without a request end one whose text never settles.
	quietNetwork = 80
	// stuckAfter is how many looks a script may miss, waiting for no request, before it counts as endless.
	stuckAfter = 150
)

// render shows page in a tab of its own, and returns what it becomes.
func (r *Renderer) render(ctx context.Context, req fetcher.Request, page *fetcher.Page) (*fetcher.Page, error) {
	select {
	case r.tabs <- struct{}{}:
		defer func() { <-r.tabs }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	browser, err := r.browser(ctx)
	if err != nil {
		return nil, err
	}
	traffic, err := newTraffic(r, req, page)
	if err != nil {
		return nil, err
	}
	tab, err := browser.NewTab(ctx, traffic.handle)
	if err != nil {
		return nil, err
	}
	defer tab.Close()

	budget, cancel := context.WithTimeoutCause(ctx, r.config.Timeout, fmt.Errorf("%w after %v", ErrCutShort, r.config.Timeout))
	defer cancel()
	budget = traffic.start(budget)
	shown, err := watch(budget, tab, traffic)
	problems := traffic.stop()
	if cause := context.Cause(budget); err != nil && errors.Is(cause, ErrCutShort) {
		err, problems.cut = nil, cause
	}
	// Once the content has been seen, a crash or a page that outgrows the limit does not lose it.
	if err != nil && (!shown.Complete() || ctx.Err() != nil) {
		return nil, err
	}

	// A render that is cut short may have stopped the parser at a script, half way through the source.
	if shown.html == nil || problems.cut != nil && !shown.Facts && shown.Words < shell.Measure(page.Document()).Words {
		shown.html = page.Document().HTML()
	}
	rendered := page.WithBody(shown.html)
	rendered.Rendered = true
	rendered.Header.Set("Content-Type", htmlUTF8)
	rendered.Header.Del("Content-Length")
	if vendor, ok := wall.Challenge(page.Status, rendered.Header, shown.html); ok {
		return nil, failure(page, fetcher.ErrChallenge, &wall.ChallengeError{Vendor: vendor, Status: page.Status})
	}
	if why, ok := wall.Login(page.Status, traffic.url, false, shown.html); ok && !shown.Facts {
		return nil, failure(page, fetcher.ErrLogin, errors.New(why))
	}
	if shown.Blank() && problems.own != nil {
		return nil, fmt.Errorf("the page shows nothing without %w", problems.own)
	}
	if rendered.Incomplete = cmp.Or(err, problems.cut, problems.own); rendered.Incomplete == nil && !shown.Complete() {
		rendered.Incomplete = problems.other
	}
	return rendered, nil
}

// A view is a page at one moment.
type view struct {
	html []byte
	shell.Content
}

// watch loads the page and follows it until it settles. It returns the best
// view that it saw, also with an error.
func watch(ctx context.Context, tab *chromium.Tab, traffic *traffic) (best view, err error) {
	if err := tab.Navigate(ctx, traffic.page.URL); err != nil {
		return best, err
	}
	source := shell.Measure(traffic.page.Document())
	latest, mostWords := source, source.Words
	for sameText, noRequests := 0, 0; ; sameText, noRequests = sameText+1, noRequests+1 {
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return best, ctx.Err()
		}
		if traffic.busy() {
			noRequests = 0
		}
		html, err := look(ctx, tab, traffic)
		if errors.Is(err, chromium.ErrReplaced) {
			continue
		} else if err != nil {
			return best, err
		}
		if html != "" {
			now := view{html: []byte(html)}
			if now.Content = shell.Measure(extract.NewDocument(now.html, htmlUTF8, traffic.page.URL)); now.Content != latest {
				latest, sameText = now.Content, 0
			}
			if now.Words > mostWords {
				mostWords = now.Words
				traffic.progress()
			}
			// An app may wipe its content when something that it asks for is refused.
			if now.Facts && !best.Facts || now.Facts == best.Facts && now.Words >= best.Words/2 {
				best = now
			}
		}

		quiet := quietWhenPartial
		switch {
		case source.Complete(): // Config.Needs sent it, so only quiet can tell when it is done
		case best.Complete():
			quiet = quietWhenComplete
			traffic.windDown(best.Content)
		case !best.Adds(source):
			quiet = quietWhenBlank
		}
		if min(sameText, noRequests) >= quiet || noRequests >= quietNetwork {
			return best, nil
		}
	}
}

// look takes a snapshot, which has to wait for the page's script to yield. If
// the script never does, it ends the render.
func look(ctx context.Context, tab *chromium.Tab, traffic *traffic) (string, error) {
	done := make(chan struct{})
	defer close(done)
	go func() {
		for missed := 0; missed < stuckAfter; missed++ {
			select {
			case <-time.After(lookEvery):
			case <-done:
				return
			}
			if traffic.underWay() { // a synchronous request blocks the script too
				missed = 0
			}
		}
		traffic.cancel(fmt.Errorf("%w: the page's script does not end", ErrCutShort))
	}()
	return tab.Snapshot(ctx, maxHTML)
}
