package fetcher

import (
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/robots"
)

// A Hop tells what happened to one URL of a fetch: the link, or a redirect's target.
type Hop struct {
	URL string
	// Status is the answer, from the site or the cache, or zero if there was none.
	Status int
	// Robots is the verdict of robots.txt, with the line that decided. Its Text
	// is empty if the hop ended before there was one.
	Robots robots.Verdict
	// Cache is the cache's part: "miss", "hit", "joined" (another caller's
	// download), "revalidated" or "bypass". It is empty if the hop failed before the cache had a part.
	Cache string
	// Attempts counts the requests that were sent for the URL, robots.txt aside.
	Attempts int
	// Queued is the time that those requests, and any for robots.txt, waited for their turns.
	Queued time.Duration
}

// A step collects a Hop from the layers. A download that others share can
// outlive its caller and go on reporting, hence the lock.
type step struct {
	ctx    trip.Context
	c      *Client
	url    *url.URL
	method string

	mu  sync.Mutex
	hop Hop
}

func stepOf(req *http.Request) *step {
	s, _ := trip.From(req.Context()).Observer.(*step)
	return s
}

func (s *step) snapshot() Hop {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.hop
}

func noteVerdict(req *http.Request, v robots.Verdict) {
	s := stepOf(req)
	if s == nil {
		return
	}
	s.mu.Lock()
	s.hop.Robots = v
	s.mu.Unlock()
	if s.c.observed() {
		s.c.emit(s.ctx.Context, s.url, Event{Type: EventRobots, Method: s.method, Robots: v})
	}
}

// Cache implements [trip.Observer].
func (s *step) Cache(use trip.CacheUse) {
	s.mu.Lock()
	s.hop.Cache = string(use)
	s.mu.Unlock()
	if s.c.observed() {
		s.c.emit(s.ctx.Context, s.url, Event{Type: EventCache, Method: s.method, Cache: string(use)})
	}
}

// Sent implements [trip.Observer].
func (s *step) Sent(req *http.Request, queued, took time.Duration, status int, err error) {
	forRobots := trip.From(req.Context()).RobotsFile
	s.mu.Lock()
	s.hop.Queued += queued
	if !forRobots {
		s.hop.Attempts++
		s.hop.Status = status
	}
	s.mu.Unlock()
	if s.c.observed() {
		s.c.emit(s.ctx.Context, req.URL, Event{
			Type: EventRequest, Method: req.Method, ForRobots: forRobots, Status: status, Queued: queued, Took: took, Err: err,
		})
	}
}
