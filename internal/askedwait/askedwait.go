// Package askedwait reads how long an answer asks its client to stay away.
package askedwait

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/dunglas/httpsfv"
)

// Longest is the longest wait that is taken at its word.
const Longest = 30 * 24 * time.Hour

// Of returns the wait that resp asks for in Retry-After or, failing that, in
// rate-limit fields that say the quota is used up. A wait that is zero, past
// or unreadable counts as none.
func Of(resp *http.Response) time.Duration {
	if resp.StatusCode >= http.StatusMultipleChoices {
		var wait time.Duration
		for _, v := range resp.Header["Retry-After"] {
			wait = max(wait, retryAfter(strings.TrimSpace(v), resp.Header))
		}
		if wait > 0 {
			return wait
		}
	}
	if age := first(resp.Header, "Age"); age != "" && age != "0" {
		return 0 // a cached answer tells of somebody else's quota
	}
	if lines := resp.Header["Ratelimit"]; lines != nil {
		if wait := rateLimit(lines); wait > 0 {
			return wait
		}
	}
	for _, names := range [...][2]string{
		{"Ratelimit-Remaining", "Ratelimit-Reset"},
		{"X-Ratelimit-Remaining", "X-Ratelimit-Reset"},
		{"X-Rate-Limit-Remaining", "X-Rate-Limit-Reset"},
	} {
		v := first(resp.Header, names[1])
		if v == "" {
			continue
		}
		if left := first(resp.Header, names[0]); left == "0" || left == "" && resp.StatusCode == http.StatusTooManyRequests {
			return reset(v, resp.Header)
		}
	}
	return 0
}

func first(h http.Header, canonicalName string) string {
	if v := h[canonicalName]; len(v) > 0 {
		return strings.TrimSpace(v[0])
	}
	return ""
}

// retryAfter reads seconds or a date (RFC 9110, 10.2.3).
func retryAfter(v string, h http.Header) time.Duration {
	if n, ok := number(v); ok {
		return seconds(n)
	}
	if date, err := http.ParseTime(v); err == nil {
		return until(date, h)
	}
	return 0
}

// rateLimit reads the RateLimit field: a list of policies with r units left for
// t seconds or, in earlier drafts, a dictionary with remaining and reset.
func rateLimit(lines []string) (wait time.Duration) {
	if list, err := httpsfv.UnmarshalList(lines); err == nil {
		for _, member := range list {
			if item, ok := member.(httpsfv.Item); ok {
				left, _ := item.Params.Get("r")
				t, _ := item.Params.Get("t")
				if t, ok := t.(int64); ok && left == int64(0) {
					wait = max(wait, seconds(float64(t)))
				}
			}
		}
		return wait
	}
	dict, err := httpsfv.UnmarshalDictionary(lines)
	if err != nil {
		return 0
	}
	integer := func(name string) (int64, bool) {
		member, _ := dict.Get(name)
		item, _ := member.(httpsfv.Item)
		n, ok := item.Value.(int64)
		return n, ok
	}
	if left, ok := integer("remaining"); ok && left == 0 {
		t, _ := integer("reset")
		return seconds(float64(t))
	}
	return 0
}

// reset reads a value that servers give as seconds, Unix time, Unix
// milliseconds or a date. Milliseconds to wait cannot be told from seconds, and
// are read as seconds, which errs on the polite side.
func reset(v string, h http.Header) time.Duration {
	n, ok := number(v)
	switch {
	case !ok:
		if date, err := time.Parse(time.RFC3339, v); err == nil {
			return until(date, h)
		}
		return retryAfter(v, h)
	case n >= 1e14:
		return 0
	case n >= 1e11:
		return until(time.UnixMilli(int64(n)), h)
	case n >= 1e8:
		return until(time.UnixMilli(int64(n*1000)), h)
	}
	return seconds(n)
}

// number reads digits with an optional fraction.
func number(v string) (float64, bool) {
	if strings.Trim(v, "0123456789.") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(v, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func seconds(n float64) time.Duration {
	return time.Duration(max(0, min(n, Longest.Seconds())) * float64(time.Second))
}

// until measures a date against the answer's own Date, so that the two clocks need not agree.
func until(date time.Time, h http.Header) time.Duration {
	now, err := http.ParseTime(first(h, "Date"))
	if err != nil {
		now = time.Now()
	}
	return max(0, min(date.Sub(now), Longest))
}
