// Package crawl reads several pages of a site, within hard caps.
//
// A [Walk] goes through one site, best link first, steered by a function of
// yours. An [Index] is the walk for a recipe index: it discovers recipes,
// refreshes them and takes them in from feeds, on many sites side by side.
// [Visit] reads the few pages of a restaurant's site that say where it is and
// when it is open.
//
// Pace, robots.txt and identity are the business of the [fetcher.Fetcher] that you give.
package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/site"
)

// DefaultMaxPages is the batch for one site, unless you set another. No cap can be switched off.
const DefaultMaxPages = 1000

const (
	defaultMaxDepth = 3
	defaultMaxQueue = 5000
)

var (
	// ErrCapped means that a cap kept a walk from reading all that it found.
	ErrCapped = errors.New("stopped at a cap")
	// ErrGaveUp means that a walk stopped because page after page failed, or because the site cannot be asked now.
	ErrGaveUp = errors.New("gave up")
)

// A Walk reads a site one page at a time, each page once. It follows a link
// only within the site of the page that has it, and only a seed may redirect
// to another site. Only Fetcher is required.
type Walk struct {
	Fetcher fetcher.Fetcher
	// Request is the model for each request. Its URL is ignored. A link that its Allow refuses is not queued.
	Request fetcher.Request
	// Follow returns the links to queue from a step that has a Page. It is
	// called just before that step is yielded. If it is nil, only the seeds are read.
	Follow func(Step) []Link

	// MaxPages caps the pages asked for, the seeds and the failed ones included;
	// [DefaultMaxPages] by default. A link refused without a request is not counted.
	MaxPages int
	// MaxDepth is how many links may lie between a seed and a page; 3 by default.
	MaxDepth int
	// MaxQueue caps the links that wait; 5,000 by default. The lowest in rank are dropped.
	MaxQueue int

	countRedirects bool // each takes a page from MaxPages
}

// A Link is a page to read.
type Link struct {
	// URL is absolute.
	URL string
	// Rank orders the queue, highest first. Among equals the page nearer to a
	// seed goes first, and then the one found first. Seeds go before all, with Rank 0.
	Rank float64
}

// A Step is one page of a walk.
type Step struct {
	// Link is the seed, or the link as Follow gave it.
	Link
	// Depth is the number of links from a seed.
	Depth int
	// Page is nil if the step failed, except for a page that was read but may not be indexed: see [fetcher.Error].
	Page *fetcher.Page
	// Err is why the step failed. It is also the error that is yielded with the step.
	Err error
}

// Steps reads what waits in f, whose seeds should be on one site, and yields
// each page or failure. It works only while the caller ranges over it, on the
// caller's goroutine.
//
// A failed page does not end the walk, but six failures of the site in a row
// do, or two bot checks or refusals to serve, or thirty login pages, paywalls or
// 403s; so does a site that cannot be asked now. Afterwards [Frontier.Err] says
// whether the walk was cut short, and [Frontier.Left] whether it is worth calling
// Steps again later. A page that failed in passing is then tried again, three times in all.
func (w Walk) Steps(ctx context.Context, f *Frontier) iter.Seq2[Step, error] {
	w.MaxPages = positiveOr(w.MaxPages, DefaultMaxPages)
	w.MaxDepth = positiveOr(w.MaxDepth, defaultMaxDepth)
	w.MaxQueue = positiveOr(w.MaxQueue, defaultMaxQueue)
	return func(yield func(Step, error) bool) {
		f.Queue, f.Later, f.ended = append(f.Queue, f.Later...), nil, nil
		r := run{Walk: w, f: f}
		for f.ended == nil && r.ready() {
			if step, skipped := r.step(ctx); !skipped && !yield(step, step.Err) {
				return
			}
		}
	}
}

func positiveOr(n, fallback int) int { return cmp.Or(max(n, 0), fallback) }

const (
	patience    = 30 // what a run of failures may cost
	wallCost    = 15 // of a bot check, a 429 or a 503
	outageCost  = 5  // of any other passing failure
	membersCost = 1  // of a login page, a paywall or a 403: many sites keep only some pages behind one
	mostTries   = 3
)

// A run is one call of Steps.
type run struct {
	Walk
	f       *Frontier
	trouble int // the cost of the latest run of failures
}

// ready reports whether the head of the queue is to be read.
func (r *run) ready() bool {
	f := r.f
	f.tidy(r.MaxDepth, r.MaxQueue)
	more := len(f.Queue) > 0 && f.Queue[0].Depth <= r.MaxDepth
	switch {
	case f.Pages >= r.MaxPages && (more || len(f.Later) > 0):
		f.end(fmt.Errorf("%w of %d pages, with more to read", ErrCapped, r.MaxPages))
	case more:
		return true
	case len(f.Later) > 0:
	case f.Dropped:
		f.end(fmt.Errorf("%w of %d waiting links: the least likely were dropped", ErrCapped, r.MaxQueue))
	default:
		f.end(nil)
	}
	return false
}

// step reads the head of the queue. skipped is set if there is nothing to tell:
// the link redirects to a page read before, or the batch ends among its redirects.
func (r *run) step(ctx context.Context) (step Step, skipped bool) {
	f, n := r.f, r.f.Queue[0]
	var (
		repeat *node
		capped bool
		asked  int
	)
	req, home := r.Request, siteOf(n.URL)
	req.URL = n.URL
	req.Allow = func(u *url.URL) bool {
		switch k := pageKey(u); {
		case f.hasRead(k):
			repeat = f.nodes[k]
		case n.Depth > 0 && site.Key(u) != home, !r.allows(u):
		case n.Depth > 0 && r.countRedirects && f.Pages+asked >= r.MaxPages:
			capped = true
		default:
			asked++
			return true
		}
		return false
	}
	step = Step{Link: n.Link, Depth: n.Depth}
	begun := ctx.Err() == nil
	step.Page, step.Err = r.Fetcher.Fetch(ctx, req)
	if step.Err == nil {
		f.Pages += r.cost(max(answered(step.Page.Hops), 1))
		r.follow(n, step)
		return step, false
	}

	failure := asFailure(step.Err)
	urls := sent(failure)
	if begun && ctx.Err() != nil {
		urls = max(urls, asked) // the last request may have been on its way
	}
	f.Pages += r.cost(urls)
	switch step.Page = failure.Page; {
	case step.Page != nil:
		r.follow(n, step)
	case capped: // it stays in the queue, so the walk ends with ErrCapped
	case repeat != nil:
		f.alias(n.Key, repeat)
	case notNow(failure):
		if len(failure.Hops) > 1 {
			// Going on from the redirect's target, or each try would spend its turn on the redirect.
			n.URL = failure.URL
		}
		f.ended = fmt.Errorf("%w for now: %w", ErrGaveUp, step.Err)
	default:
		n.failure = step.Err
		n.Tries++
		f.pop(failure.Temporary() && n.Tries < mostTries)
		r.suffer(failure)
	}
	return step, capped || repeat != nil
}

// cost is what a fetch that asked for so many URLs takes from MaxPages.
func (w *Walk) cost(urls int) int {
	if w.countRedirects {
		return urls
	}
	return min(urls, 1)
}

// follow records that n, the head of the queue, was read, and queues its links.
func (r *run) follow(n *node, step Step) {
	r.f.pop(false)
	n.Read, r.trouble = true, 0
	r.f.alias(linkKey(step.Page.URL), n)
	for _, hop := range step.Page.Hops {
		r.f.alias(linkKey(hop.URL), n)
	}
	if r.Follow != nil {
		r.queue(n, siteOf(step.Page.URL), r.Follow(step))
	}
}

func (w *Walk) allows(u *url.URL) bool { return w.Request.Allow == nil || w.Request.Allow(u) }

func (r *run) queue(from *node, home string, links []Link) {
	for _, link := range links {
		u := webURL(link.URL)
		if u == nil || len(link.URL) > maxLink || site.Key(u) != home || !r.allows(u) {
			continue
		}
		k := pageKey(u)
		r.f.add(k, link, from.Depth+1)
		if len(from.Out) < maxOut {
			from.Out = append(from.Out, k)
		}
		if len(r.f.Queue)/2 > r.MaxQueue {
			r.f.tidy(r.MaxDepth, r.MaxQueue)
		}
	}
	r.f.tidy(r.MaxDepth, r.MaxQueue)
}

// suffer ends the run when the site has failed too often in a row.
func (r *run) suffer(failure *fetcher.Error) {
	switch {
	case failure.Kind == fetcher.ErrChallenge, failure.Kind == fetcher.ErrRateLimited:
		r.trouble += wallCost
	case failure.Temporary():
		r.trouble += outageCost
	case failure.Kind == fetcher.ErrLogin, failure.Status == http.StatusForbidden:
		r.trouble += membersCost
	}
	if r.trouble < patience {
		return
	}
	r.f.ended = fmt.Errorf("%w after several failures in a row, the last being %w", ErrGaveUp, failure)
	if !failure.Temporary() {
		r.f.end(r.f.ended)
	}
}

// asFailure also copes with a Fetcher that returns errors of its own.
func asFailure(err error) *fetcher.Error {
	if failure, ok := errors.AsType[*fetcher.Error](err); ok {
		return failure
	}
	return &fetcher.Error{Kind: fetcher.ErrUnavailable, Err: err}
}

// notNow reports whether a failure says nothing about its page, and would meet every other page too.
func notNow(e *fetcher.Error) bool {
	return e.Kind == fetcher.ErrUnavailable && e.Status == 0 || errors.Is(e, hostlimit.ErrOff) ||
		e.Kind == fetcher.ErrRateLimited && (len(e.Hops) == 0 || e.Hops[len(e.Hops)-1].Attempts == 0)
}

// sent returns how many URLs a fetch that failed had asked for.
func sent(e *fetcher.Error) int {
	if len(e.Hops) == 0 && (e.Page != nil || e.Status != 0) {
		return 1
	}
	return answered(e.Hops)
}

// answered counts the hops that went to the site or came from the cache.
func answered(hops []fetcher.Hop) (n int) {
	for _, hop := range hops {
		if hop.Attempts > 0 || hop.Status != 0 {
			n++
		}
	}
	return n
}
