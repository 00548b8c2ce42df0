package crawl

import (
	"context"
	"iter"
	"net/http"
	"reflect"
	"sync"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/robots"
)

// Refresh reads each entry's page again, and yields one result for each entry.
// It asks each site for robots.txt anew, once, and sends one GET for each page,
// conditional where it can be. It follows no link, and does not look at Hosts or
// at due dates: the caller chooses the entries.
//
// Only the site's plain word makes an entry [Gone]. An outage, a bot check, a
// paywall or a page that shows no recipe today leaves it as it was. If ctx ends
// before entries does, the last result is [Stopped].
func (ix Index) Refresh(ctx context.Context, entries iter.Seq[Entry]) iter.Seq2[Result, error] {
	if ix.Fetcher == nil {
		return unfit(errNoFetcher)
	}
	return func(yield func(Result, error) bool) {
		began := ix.RunStart
		if began.IsZero() {
			began = time.Now()
		}
		var asks tally
		work := func(ctx context.Context, ln *lane[check]) {
			first := ln.next()
			req := request(ln.site)
			req.RobotsSince = began
			page, err := ix.Fetcher.Fetch(ctx, first.narrow(req))
			r, failure := ix.compare(first.Entry, page, err)
			if ix.CheckImage && failure == nil {
				r.ImageStatus = ix.checkImage(ctx, req, r)
			}
			ln.emit(r, failure)
			if asks.add(first.ask, -1) == 0 {
				return
			}
			for _, twin := range ln.take(func(c check) bool { return c.ask == first.ask }) {
				asks.add(twin.ask, -1)
				same, failure := ix.compare(twin.Entry, page, err)
				same.ImageStatus = r.ImageStatus
				ln.emit(same, failure)
			}
		}
		checks := func(yield func(check) bool) {
			entries(func(e Entry) bool {
				c := newCheck(e)
				asks.add(c.ask, 1)
				return yield(c)
			})
		}
		bySite(ctx, positiveOr(ix.MaxSites, defaultMaxSites), checks, func(c check) string { return c.URL }, work, yield)
	}
}

// A check is an entry that waits. Those that ask the same share one request.
type check struct {
	Entry
	ask
}

type ask struct{ link, etag, lastModified string }

// A tally counts the checks that wait, so that a lane is searched for twins only when it has some.
type tally struct {
	mu     sync.Mutex
	counts map[ask]int
}

func (t *tally) add(a ask, n int) (sum int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[ask]int{}
	}
	sum = t.counts[a] + n
	if t.counts[a] = sum; sum == 0 {
		delete(t.counts, a)
	}
	return sum
}

func newCheck(e Entry) check {
	c := check{e, ask{link: e.URL}}
	if u := webURL(e.URL); u != nil {
		c.link = u.String()
	}
	if e.Recipe != nil { // without one, "not modified" would leave nothing to report
		c.etag, c.lastModified = e.ETag, e.LastModified
	}
	return c
}

func (a ask) narrow(req fetcher.Request) fetcher.Request {
	req.URL, req.ETag, req.LastModified, req.Revalidate = a.link, a.etag, a.lastModified, true
	return req
}

func (ix Index) compare(was Entry, page *fetcher.Page, err error) (Result, error) {
	r, err := ix.read(was, page, err)
	if err == nil && was.Recipe != nil {
		r.State = Changed
		if reflect.DeepEqual(r.Recipe, permitted(was.Recipe, was.Recipe.Description, robots.Permits{})) {
			r.State = Unchanged
		}
	}
	return r, err
}

// checkImage returns the status of the recipe's image, or zero. It stays on the
// page's origin, because any other would cost a second robots.txt.
func (ix Index) checkImage(ctx context.Context, req fetcher.Request, r Result) int {
	image, page := webURL(r.Recipe.Image), webURL(r.FinalURL)
	if image == nil || page == nil || site.Origin(image) != site.Origin(page) {
		return 0
	}
	req.URL, req.Method = r.Recipe.Image, http.MethodHead
	answer, err := ix.Fetcher.Fetch(ctx, req)
	if err == nil {
		return answer.Status
	}
	if failure := asFailure(err); failure.Kind == fetcher.ErrHTTP {
		return failure.Status
	}
	return 0
}
