package askedwait_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/internal/askedwait"
)

func TestOf(t *testing.T) {
	const sec = time.Second
	for _, c := range []struct {
		status  int
		headers string
		want    time.Duration
	}{
		{429, "Retry-After: 30", 30 * sec},
		{503, "Retry-After:  1.5 ", 1500 * time.Millisecond},
		{302, "Retry-After: 7", 7 * sec},
		{200, "Retry-After: 7", 0},
		{429, "Retry-After: 5|Retry-After: 9", 9 * sec},
		{429, "Retry-After: Sun, 09 Sep 2001 01:47:40 GMT", time.Minute},
		{429, "Retry-After: Sun, 09 Sep 2001 01:00:00 GMT", 0},
		{429, "Retry-After: Fri, 31 Dec 9999 23:59:59 GMT", askedwait.Longest},
		{429, "Retry-After: 9223372037", askedwait.Longest},
		{429, "Retry-After: " + strings.Repeat("9", 400), askedwait.Longest},
		{429, "Retry-After: -5", 0},
		{429, "Retry-After: NaN", 0},
		{429, "Retry-After: ", 0},
		{429, `Retry-After: 5|RateLimit: "a";r=0;t=30`, 5 * sec},
		{429, `Retry-After: soon|RateLimit: "a";r=0;t=30`, 30 * sec},
		{200, `RateLimit: "minute";r=0;t=30, "day";r=4;t=9000`, 30 * sec},
		{200, `RateLimit: "minute";r=0;t=30|RateLimit: "day";r=0;t=9000`, 9000 * sec},
		{200, `RateLimit: "a";r=0;t=30|Age: 12`, 0},
		{200, `RateLimit: "a";r=0;t=soon`, 0},
		{200, `RateLimit: ;;`, 0},
		{200, `RateLimit-Policy: "a";q=1;w=60`, 0},
		{200, `RateLimit: limit=10, remaining=0, reset=8`, 8 * sec},
		{200, `RateLimit: limit=10, remaining=1, reset=8`, 0},
		{200, "RateLimit-Remaining: 0|RateLimit-Reset: 8", 8 * sec},
		{200, "X-RateLimit-Remaining: 0|X-RateLimit-Reset: 1000000020", 20 * sec},
		{200, "X-RateLimit-Remaining: 0|X-RateLimit-Reset: 1000000020000", 20 * sec},
		{200, "X-RateLimit-Remaining: 0|X-RateLimit-Reset: 2001-09-09T01:47:00Z", 20 * sec},
		{200, "X-RateLimit-Remaining: 0|X-RateLimit-Reset: 999999000", 0},
		{200, "X-RateLimit-Remaining: 3|X-RateLimit-Reset: 20", 0},
		{200, "X-RateLimit-Reset: 20", 0},
		{429, "X-Rate-Limit-Reset: 20", 20 * sec},
	} {
		h := http.Header{"Date": {"Sun, 09 Sep 2001 01:46:40 GMT"}} // Unix time 1,000,000,000
		for line := range strings.SplitSeq(c.headers, "|") {
			name, value, _ := strings.Cut(line, ": ")
			h.Add(name, value)
		}
		if got := askedwait.Of(&http.Response{StatusCode: c.status, Header: h}); got != c.want {
			t.Errorf("%d %.80s: %v, want %v", c.status, c.headers, got, c.want)
		}
	}
}
