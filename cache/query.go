package cache

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// A query is a request that the cache may answer.
type query struct {
	req   *http.Request
	key   string
	wants directives
}

func (t *Transport) newQuery(req *http.Request, info *trip.Info) query {
	q := query{req: req, key: t.keyOf(req, methodOf(req), req.URL), wants: parseDirectives(req.Header)}
	q.wants.noCache = q.wants.noCache || info.Revalidate
	return q
}

func methodOf(req *http.Request) string { return cmp.Or(req.Method, http.MethodGet) }

// cacheable reports whether the answer to req may be stored, or shared with another caller.
func cacheable(req *http.Request) bool {
	if m := methodOf(req); m != http.MethodGet && m != http.MethodHead {
		return false
	}
	if req.URL == nil || req.URL.User != nil || req.Body != nil && req.Body != http.NoBody {
		return false
	}
	for name := range req.Header {
		// net/http sends a name in whatever spelling the map has it.
		switch http.CanonicalHeaderKey(name) {
		case "Authorization", "Cookie", "Range", "If-Match", "If-Unmodified-Since", "If-Range", "Upgrade":
			return false
		}
	}
	return true
}

// flightKey is equal for requests that can share a download, as far as that can be told before Vary is known.
func (q *query) flightKey(types string) string {
	b := append(make([]byte, 0, 256), q.key...)
	b = appendText(b, types)
	for _, name := range [...]string{"Cache-Control", "If-None-Match", "If-Modified-Since"} {
		b = appendText(b, strings.Join(q.req.Header[name], ","))
	}
	if q.wants.noCache {
		b = append(b, '!')
	}
	return string(b)
}

// refuses reports whether the request's own directives rule an entry out (RFC 9111 section 5.2.1).
func (q *query) refuses(f *facts, now time.Time) bool {
	w := &q.wants
	return w.noCache ||
		w.maxAge.given && (f.ageAt(now) >= w.maxAge.Duration || f.staleBy(now) >= w.maxStale.Duration) ||
		w.minFresh.given && -f.staleBy(now) < w.minFresh.Duration
}

// conditional reports whether the caller has a copy of its own, and sends its validators.
func conditional(req *http.Request) bool {
	return len(req.Header["If-None-Match"]) > 0 || len(req.Header["If-Modified-Since"]) > 0
}

// unchanged reports whether the validators of req match a response with the header h (section 4.3.2).
func unchanged(req *http.Request, h http.Header) bool {
	if tags := req.Header["If-None-Match"]; len(tags) > 0 {
		have := strings.TrimPrefix(first(h, "Etag"), "W/")
		for tag := range members(tags) {
			if tag == "*" || have != "" && strings.TrimPrefix(tag, "W/") == have {
				return true
			}
		}
		return false
	}
	since, ok := parseDate(first(req.Header, "If-Modified-Since"))
	modified, known := parseDate(cmp.Or(first(h, "Last-Modified"), first(h, "Date")))
	return ok && known && !modified.After(since)
}
