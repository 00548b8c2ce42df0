package main

import (
	"math"
	"net/http"
	"sync"
	"time"
)

// A tally is what the sites saw.
type tally struct {
	Sites                int // that were asked anything
	Robots, Hops, Others int // requests for robots.txt, for a redirect, and for anything else

	// ShortestGap is the least time, on any one site, from the start of an
	// answer to the next request. It is zero if a request came before the answer.
	ShortestGap time.Duration
	// Span adds up, over the sites, the time from the first request to the last.
	Span time.Duration
}

func (t tally) requests() int { return t.Robots + t.Hops + t.Others }

// An accessLog keeps the tally. It times an answer by its first byte, which
// cannot have reached the client any sooner, so it never blames a client for the server's own delays.
type accessLog struct {
	mu    sync.Mutex
	tally tally
	sites map[string]*visits
}

type visits struct {
	asked, answered time.Time
}

func newAccessLog() *accessLog {
	return &accessLog{tally: tally{ShortestGap: math.MaxInt64}, sites: map[string]*visits{}}
}

func (l *accessLog) take() tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	t, fresh := l.tally, newAccessLog()
	t.Sites = len(l.sites)
	l.tally, l.sites = fresh.tally, fresh.sites
	return t
}

func (l *accessLog) around(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := l.arrive(r)
		next.ServeHTTP(&watchedWriter{w, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			v.answered = time.Now()
		}}, r)
	})
}

func (l *accessLog) arrive(r *http.Request) *visits {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	switch kindOf(r.URL.Path) {
	case "robots.txt":
		l.tally.Robots++
	case "moved":
		l.tally.Hops++
	default:
		l.tally.Others++
	}
	v := l.sites[r.Host]
	if v == nil {
		v = &visits{}
		l.sites[r.Host] = v
	} else {
		gap := now.Sub(v.answered)
		if v.answered.Before(v.asked) {
			gap = 0
		}
		l.tally.ShortestGap = min(l.tally.ShortestGap, gap)
		l.tally.Span += now.Sub(v.asked)
	}
	v.asked = now
	return v
}

// A watchedWriter tells when the answer starts. Each handler calls WriteHeader.
type watchedWriter struct {
	http.ResponseWriter
	starts func()
}

func (w *watchedWriter) WriteHeader(status int) {
	w.starts()
	w.ResponseWriter.WriteHeader(status)
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
