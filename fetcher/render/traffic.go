package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/internal/shell"
	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/trip"
)

const (
	// maxBytes limits the scripts and data of one page, together.
	maxBytes = 50 << 20
	// A page that asks floodFactor times as often as its budget allows is stopped,
	// for even a refused request costs memory. One counts again for each askSize bytes.
	floodFactor, askSize = 100, 10 << 10
	// lastRequests is how many requests a page may still make once it shows an
	// address or a recipe: opening hours often come a moment later. After much
	// text that has neither, it may make laterRequests.
	lastRequests, laterRequests = 3, 8
	// maxInVain is how many requests for data may go by without new text, and
	// maxPolls how many of them may be for an endpoint that was asked before.
	maxInVain, maxPolls = 20, 8
)

var errInVain = fmt.Errorf("%w: the page keeps asking for data, and shows nothing new", ErrCutShort)

// traffic stands between one page and the network.
type traffic struct {
	renderer *Renderer
	asked    fetcher.Request // the request that gave the page
	page     *fetcher.Page
	url      *url.URL
	workers  sync.WaitGroup

	mu     sync.Mutex
	ctx    context.Context // nil before start
	cancel context.CancelCauseFunc
	served bool // whether the browser has had the page
	// queues holds the requests for each site. Only one of them is at the
	// site's gate, so a page cannot crowd out other callers.
	queues     map[string]*queue
	working    int                      // the queues that are working
	redirected map[string]*fetcher.Page // answers in hand, for the browser to come for
	challenged map[string]bool          // the sites that put up a bot check
	moved      bool                     // whether a request has ended since busy was last asked
	left       int                      // requests that may still be made
	bytes      int                      // received
	asks       int                      // see floodFactor
	polls      int                      // see maxPolls
	endpoints  map[string]int           // how often each has been asked
	inVain     int                      // see maxInVain
	ending     bool                     // the content has appeared
	noScripts  bool
	problems   problems
}

// problems are the reasons why a page may lack content: the first of each sort.
type problems struct {
	cut   error // the budget ran out
	own   error // the page's own site was busy or down, or put up a bot check
	other error
}

func newTraffic(r *Renderer, asked fetcher.Request, page *fetcher.Page) (*traffic, error) {
	u, err := url.Parse(page.URL)
	return &traffic{
		renderer: r, asked: asked, page: page, url: u, left: r.config.MaxRequests,
		queues: map[string]*queue{}, redirected: map[string]*fetcher.Page{}, challenged: map[string]bool{},
		endpoints: map[string]int{},
	}, err
}

// start lets the page make requests. The context that it returns also ends if the page floods us with them.
func (t *traffic) start(ctx context.Context) context.Context {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ctx, t.cancel = context.WithCancelCause(ctx)
	return t.ctx
}

// stop abandons the requests that are left. None is sent after it returns.
func (t *traffic) stop() problems {
	t.mu.Lock()
	t.cancel(nil)
	t.mu.Unlock()
	t.workers.Wait()
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.problems
}

// busy reports whether a request is under way, or has been since the last call.
func (t *traffic) busy() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	moved := t.moved
	t.moved = false
	return moved || t.working > 0
}

// underWay reports whether the page is waiting for an answer.
func (t *traffic) underWay() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.working > 0
}

// progress notes that the page shows more than it ever has.
func (t *traffic) progress() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inVain, t.polls = 0, 0
}

// windDown leaves a page that shows c a few last requests: for data and, if it
// may still lack a part of itself, for scripts.
func (t *traffic) windDown(c shell.Content) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ending, t.left = true, min(t.left, laterRequests); c.Facts {
		t.left, t.noScripts = min(t.left, lastRequests), !c.Sparse()
	}
}

// handle answers or refuses a request at once, or queues it for its site.
func (t *traffic) handle(r *chromium.Request) {
	if reply := t.admit(r); reply != nil {
		reply()
	}
}

// admit returns the reply to r, or nil if it has queued r.
func (t *traffic) admit(r *chromium.Request) (reply func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.asks += 1 + r.Size/askSize; t.asks/floodFactor >= t.renderer.config.MaxRequests && t.ctx != nil {
		t.cancel(fmt.Errorf("%w: the page makes requests without end", ErrCutShort))
	}
	u, err := url.Parse(r.URL)
	switch {
	case err != nil || t.ctx == nil || t.ctx.Err() != nil:
		return r.Refuse
	case r.Kind == chromium.Navigation && !t.served:
		t.served = true
		return func() { r.Answer(http.StatusOK, pageHeader(), t.page.Document().HTML()) }
	case r.Kind == chromium.Navigation:
		t.problems.other = cmp.Or(t.problems.other, errors.New("the page's script leads to another page, which is not followed"))
		return r.Refuse
	case r.Kind == chromium.Style:
		// Bundlers hold an app back until its style sheets have loaded, so it gets empty ones.
		return func() { r.Answer(http.StatusOK, standInHeader(r), nil) }
	case r.Kind == chromium.Other || !t.renderer.permits(u):
		return r.Refuse
	case r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") == http.MethodGet:
		// The site is asked only GETs. Its answer to the real request still decides who may read it.
		return func() { r.Answer(http.StatusNoContent, standInHeader(r), nil) }
	case r.Method != http.MethodGet:
		return r.Refuse
	}
	if page := t.redirected[r.URL]; page != nil {
		delete(t.redirected, r.URL)
		t.moved = true
		return func() { r.Answer(page.Status, responseHeader(page.Header), page.Body) }
	}
	key := site.Key(u)
	if !t.affords(r, key) {
		return r.Refuse
	}
	q := t.queues[key]
	if q == nil {
		q = &queue{}
		t.queues[key] = q
	}
	if q.waiting = append(q.waiting, r); !q.working {
		q.working = true
		t.working++
		t.workers.Go(func() { t.work(key, q) })
	}
	return nil
}

// affords reports whether the budget has room for r, and notes it if not. It needs t.mu.
func (t *traffic) affords(r *chromium.Request, key string) bool {
	switch {
	case t.challenged[key] || t.noScripts && r.Kind == chromium.Script || t.ending && t.left == 0:
	case r.Kind == chromium.Data && (t.inVain >= maxInVain || t.polls >= maxPolls && t.endpoints[endpoint(r)] > 0):
		t.problems.other = errInVain
	case t.left == 0:
		t.problems.cut = cmp.Or(t.problems.cut, fmt.Errorf("%w after %d requests", ErrCutShort, t.renderer.config.MaxRequests))
	case t.bytes >= maxBytes:
		t.problems.cut = cmp.Or(t.problems.cut, fmt.Errorf("%w after %d MiB", ErrCutShort, maxBytes>>20))
	default:
		return true
	}
	return false
}

// spend takes r out of the budget. It needs t.mu.
func (t *traffic) spend(r *chromium.Request) {
	t.left--
	t.endpoints[endpoint(r)]++
	if r.Kind == chromium.Data {
		t.inVain++
		if t.endpoints[endpoint(r)] > 1 {
			t.polls++
		}
	}
}

// work makes one site's requests until there are none.
func (t *traffic) work(key string, q *queue) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(q.waiting) > 0 && t.ctx.Err() == nil {
		r := q.take(t.endpoints)
		reply := r.Refuse
		if t.affords(r, key) {
			t.spend(r)
			t.mu.Unlock()
			page, err := t.renderer.next.Fetch(t.ctx, t.request(r))
			t.mu.Lock()
			reply = t.received(r, key, page, err)
		}
		t.mu.Unlock()
		t.await(reply)
		t.mu.Lock()
		t.moved = true
	}
	q.working = false
	t.working--
}

// await sends a reply, but does not let a hung browser outlast the render.
func (t *traffic) await(reply func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		reply()
	}()
	select {
	case <-done:
	case <-t.ctx.Done():
	}
}

func (t *traffic) request(r *chromium.Request) fetcher.Request {
	return fetcher.Request{
		URL: r.URL, Types: usableTypes(r.URL), Header: requestHeader(r.Header), Allow: t.renderer.permits,
		RobotsSince: t.asked.RobotsSince, Batch: t.asked.Batch, ForBrowser: true,
	}
}

// received books the result of a request, and returns the reply to it. It needs t.mu.
func (t *traffic) received(r *chromium.Request, key string, page *fetcher.Page, err error) (reply func()) {
	if err == nil {
		t.bytes += len(page.Body)
		if len(page.Hops) <= 1 {
			return func() { r.Answer(page.Status, responseHeader(page.Header), page.Body) }
		}
		// The browser must see the redirect, to resolve a module's imports and to keep origins apart.
		t.redirected[page.URL] = page
		header := standInHeader(r)
		header.Set("Location", page.URL)
		return func() { r.Answer(http.StatusFound, header, nil) }
	}
	if t.ctx.Err() != nil {
		return r.Refuse
	}
	if errors.Is(err, trip.ErrNoTurn) {
		t.problems.cut = cmp.Or(t.problems.cut, fmt.Errorf("%w: %w", ErrCutShort, err))
	}
	failed, ok := errors.AsType[*fetcher.Error](err)
	if ok && failed.Kind == fetcher.ErrChallenge {
		t.challenged[key] = true
	}
	if ok && key == site.Key(t.url) && (failed.Temporary() || t.challenged[key]) {
		t.problems.own = cmp.Or(t.problems.own, err)
	} else {
		t.problems.other = cmp.Or(t.problems.other, err)
	}
	if ok && failed.Status >= http.StatusBadRequest {
		return func() { r.Answer(failed.Status, standInHeader(r), nil) }
	}
	return r.Refuse
}
