// Package fetchertest provides a scripted web site with an access log, so that
// a test can judge a bot as a site's owner would: by what arrived, and when.
//
// A [Site] answers on a real loopback socket ([Site.Serve]) or in memory, as an
// [http.RoundTripper]. In memory it answers for any host name and works under
// [testing/synctest], where an hour's wait takes no time.
package fetchertest

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Site answers requests from its routes and logs each one. What no route
// matches, robots.txt included, is a 404. The zero value is an empty site.
// A Site is safe for concurrent use, and routes may change while it serves.
type Site struct {
	mu     sync.Mutex
	routes map[string]http.Handler
	log    Log
}

// NewSite returns an empty site.
func NewSite() *Site { return &Site{} }

// Handle sets or replaces the handler for a pattern, and returns s.
//
// A pattern is a path ("/soup") or a host name and a path
// ("soup.example/soup"), without port or query. A final "*" matches any rest:
// "/*", "soup.example/recipes/*". The one path that "*" does not match is
// /robots.txt. Patterns with a host come first, then the longest wins.
func (s *Site) Handle(pattern string, h http.Handler) *Site {
	host, path, ok := strings.Cut(pattern, "/")
	if !ok {
		panic("fetchertest: pattern " + pattern + ` has no path; write it as "/path" or "host/path"`)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.routes == nil {
		s.routes = map[string]http.Handler{}
	}
	s.routes[strings.ToLower(host)+"/"+path] = h
	return s
}

// Page serves html at a pattern, and returns s.
func (s *Site) Page(pattern, html string) *Site { return s.Handle(pattern, HTML(html)) }

// Robots serves text as the robots.txt of every host that has no route of its
// own for it, and returns s.
func (s *Site) Robots(text string) *Site {
	return s.Handle(robotsPath, File("text/plain; charset=utf-8", text))
}

const robotsPath = "/robots.txt"

// Serve starts a real server for s on a loopback port. The caller must close
// it. A fetcher.Client reaches it only with Policy.AllowPrivate.
func (s *Site) Serve() *httptest.Server { return httptest.NewServer(s) }

// Log returns a copy of the access log, in order of arrival.
func (s *Site) Log() Log {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log)
}

// ServeHTTP logs the request and answers it.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	u := *r.URL
	u.Host, u.User, u.Fragment, u.RawFragment = r.Host, nil, "", ""
	if u.Scheme == "" {
		u.Scheme = "http"
		if r.TLS != nil {
			u.Scheme = "https"
		}
	}
	host := strings.ToLower(u.Hostname())

	s.mu.Lock()
	n := len(s.log)
	s.log = append(s.log, Hit{Start: time.Now(), Method: r.Method, Host: host, URL: &u, Header: r.Header.Clone()})
	h := s.route(host, &u)
	s.mu.Unlock()

	sw := &statusWriter{ResponseWriter: w}
	defer func() { // also when the handler hangs up
		s.mu.Lock()
		defer s.mu.Unlock()
		s.log[n].End, s.log[n].Status = time.Now(), sw.status
	}()
	h.ServeHTTP(sw, r)
	if r.Context().Err() == nil {
		sw.note(http.StatusOK)
	}
}

func (s *Site) route(host string, u *url.URL) http.Handler {
	path := u.Path
	if path == "" {
		path = "/"
	}
	for _, full := range []string{host + path, path} {
		if h, ok := s.routes[full]; ok {
			return h
		}
		if path == robotsPath {
			continue
		}
		for n := len(full); n > len(full)-len(path); n-- {
			if h, ok := s.routes[full[:n]+"*"]; ok {
				return h
			}
		}
	}
	return http.NotFoundHandler()
}

// A statusWriter remembers the status that it sent.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) note(status int) {
	if w.status == 0 && status >= http.StatusOK {
		w.status = status
	}
}

func (w *statusWriter) WriteHeader(status int) {
	w.note(status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Write(p []byte) (int, error) {
	w.note(http.StatusOK)
	return w.ResponseWriter.Write(p)
}

func (w *statusWriter) Flush() {
	w.note(http.StatusOK)
	_ = http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
