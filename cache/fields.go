package cache

import (
	"iter"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// directives are the contents of Cache-Control (RFC 9111 section 5.2).
type directives struct {
	noStore, noCache, public, private            bool
	mustRevalidate, mustUnderstand, onlyIfCached bool

	maxAge, minFresh, maxStale         seconds
	staleWhileRevalidate, staleIfError seconds
}

// seconds is the argument of a directive that may be absent.
type seconds struct {
	time.Duration
	given bool
}

// set keeps the first of duplicates, and takes an unreadable argument for zero (section 4.2.1).
func (s *seconds) set(arg string) {
	if !s.given {
		*s = seconds{deltaSeconds(strings.Trim(arg, `"`)), true}
	}
}

// parseDirectives skips what it does not know, so that one bad directive does not hide the others.
func parseDirectives(h http.Header) (d directives) {
	for member := range members(h["Cache-Control"]) {
		name, arg, hasArg := strings.Cut(member, "=")
		switch strings.ToLower(name) {
		case "no-store":
			d.noStore = true
		case "no-cache":
			d.noCache = true
		case "public":
			d.public = true
		case "private":
			d.private = true
		case "must-revalidate":
			d.mustRevalidate = true
		case "must-understand":
			d.mustUnderstand = true
		case "only-if-cached":
			d.onlyIfCached = true
		case "max-age":
			d.maxAge.set(arg)
		case "min-fresh":
			d.minFresh.set(arg)
		case "max-stale":
			if !hasArg {
				d.maxStale = seconds{maxDelta, true}
			}
			d.maxStale.set(arg)
		case "stale-while-revalidate":
			d.staleWhileRevalidate.set(arg)
		case "stale-if-error":
			d.staleIfError.set(arg)
		}
	}
	return d
}

// members yields the members of a comma-separated field, which may have
// several lines. A comma between quotes separates nothing.
func members(lines []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range lines {
			for line != "" {
				var member string
				if member, line = cutMember(line); member != "" && !yield(member) {
					return
				}
			}
		}
	}
}

func cutMember(line string) (member, rest string) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && quoted:
			i++
		case c == ',' && !quoted:
			return strings.TrimSpace(line[:i]), line[i+1:]
		}
	}
	return strings.TrimSpace(line), ""
}

// maxDelta stands for any greater number of seconds (section 1.2.2).
const maxDelta = 1 << 31 * time.Second

// deltaSeconds reads a whole number of seconds. Anything else is zero.
func deltaSeconds(s string) (d time.Duration) {
	for _, c := range []byte(s) {
		if c < '0' || c > '9' {
			return 0
		}
		if d > maxDelta/10 {
			d = maxDelta
		} else {
			d = min(d*10+time.Duration(c-'0')*time.Second, maxDelta)
		}
	}
	return d
}

// parseDate reads an HTTP date (RFC 9110 section 5.6.7). [http.ParseTime] is too
// lenient: a malformed Expires has to count as passed.
func parseDate(s string) (time.Time, bool) {
	const zone = " GMT"
	layout, rest := time.ANSIC, s
	if weekday, date, ok := strings.Cut(s, ", "); ok {
		if len(date) < len(zone) || !strings.EqualFold(date[len(date)-len(zone):], zone) {
			return time.Time{}, false
		}
		layout, rest = "02 Jan 2006 15:04:05", date[:len(date)-len(zone)]
		if len(weekday) > len("Mon") {
			layout = "02-Jan-06 15:04:05"
		}
	}
	if len(rest) != len(layout) {
		return time.Time{}, false
	}
	t, err := time.Parse(layout, rest)
	return t, err == nil
}

// A dateMemo remembers the last date that it read. Within a second, most servers send the same one.
type dateMemo struct{ last atomic.Pointer[readDate] }

type readDate struct {
	text string
	time time.Time
	ok   bool
}

func (m *dateMemo) parse(s string) (time.Time, bool) {
	d := m.last.Load()
	if d == nil || d.text != s {
		d = &readDate{text: s}
		d.time, d.ok = parseDate(s)
		m.last.Store(d)
	}
	return d.time, d.ok
}

// first is [http.Header.Get] for a name that is canonical already.
func first(h http.Header, name string) string {
	if lines := h[name]; len(lines) > 0 {
		return lines[0]
	}
	return ""
}

// keptField reports whether a field of h may be stored, or shown to a caller
// other than the one it was sent to (section 3.1).
func keptField(name string, connection []string) bool {
	switch name {
	case "Set-Cookie", "Connection", "Keep-Alive", "Te", "Transfer-Encoding", "Upgrade",
		"Proxy-Connection", "Proxy-Authenticate", "Proxy-Authentication-Info", "Proxy-Authorization":
		return false
	}
	for member := range members(connection) {
		if strings.EqualFold(member, name) {
			return false
		}
	}
	return true
}
