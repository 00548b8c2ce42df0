package fetchertest

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A Hit is one request, as the site saw it.
type Hit struct {
	Start  time.Time // when the request arrived
	End    time.Time // when its handler ended; zero until then
	Method string
	Host   string   // the host name in lower case, without a port
	URL    *url.URL // absolute
	Header http.Header
	Status int // zero until the handler ends, and if it sent no answer
}

// A Log lists hits in order of arrival.
type Log []Hit

// Host returns the hits on one host name.
func (l Log) Host(name string) Log {
	return l.filter(func(h Hit) bool { return strings.EqualFold(h.Host, name) })
}

// Path returns the hits on one path, whatever their host and query.
func (l Log) Path(path string) Log {
	return l.filter(func(h Hit) bool { return h.URL.Path == path })
}

func (l Log) filter(keep func(Hit) bool) (kept Log) {
	for _, h := range l {
		if keep(h) {
			kept = append(kept, h)
		}
	}
	return kept
}

// Paths returns the path of each hit, with its query if it has one.
func (l Log) Paths() (paths []string) {
	for _, h := range l {
		paths = append(paths, h.URL.RequestURI())
	}
	return paths
}

// Arrivals returns when each hit arrived, counted from the first.
func (l Log) Arrivals() (times []time.Duration) {
	for _, h := range l {
		times = append(times, h.Start.Sub(l[0].Start))
	}
	return times
}

// MinGap returns the shortest time from the end of one response to the next
// arrival on the same host, "www." and the bare name being one host. It is
// negative if requests overlapped, and the largest Duration if no host had two.
func (l Log) MinGap() time.Duration {
	shortest := time.Duration(math.MaxInt64)
	busyUntil := map[string]time.Time{}
	for _, h := range l {
		host, end := strings.TrimPrefix(h.Host, "www."), h.End
		if end.IsZero() {
			end = time.Now().Add(1) // still under way
		}
		last, seen := busyUntil[host]
		if seen {
			shortest = min(shortest, h.Start.Sub(last))
		}
		if end.After(last) {
			busyUntil[host] = end
		}
	}
	return shortest
}

// Overlap reports whether any host had two requests under way at once.
func (l Log) Overlap() bool { return l.MinGap() < 0 }

// String prints one line for each hit: arrival, method, URL and status.
func (l Log) String() string {
	var b strings.Builder
	for i, at := range l.Arrivals() {
		fmt.Fprintf(&b, "%.3fs %s %s %d\n", at.Seconds(), l[i].Method, l[i].URL, l[i].Status)
	}
	return b.String()
}
