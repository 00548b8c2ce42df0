package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
)

// A queue holds one page's requests for one site. A site gives about one turn a
// second, so the order decides whether the content comes before the budget ends.
type queue struct {
	waiting []*chromium.Request
	working bool          // whether a request of its is under way
	last    chromium.Kind // of the latest request taken
}

// take removes the next request. One for an endpoint that has been asked more
// often goes later, so that polling holds nothing up. Otherwise
// scripts and data alternate, each in the page's order, so that an app's data
// does not wait behind scripts that it can do without.
func (q *queue) take(asked map[string]int) *chromium.Request {
	rank := func(r *chromium.Request) int {
		n := 2 * asked[endpoint(r)]
		if r.Kind == q.last {
			n++
		}
		return n
	}
	r := slices.MinFunc(q.waiting, func(a, b *chromium.Request) int { return cmp.Compare(rank(a), rank(b)) })
	q.waiting = slices.DeleteFunc(q.waiting, func(other *chromium.Request) bool { return other == r })
	q.last = r.Kind
	return r
}

func endpoint(r *chromium.Request) string {
	withoutQuery, _, _ := strings.Cut(r.URL, "?")
	return withoutQuery
}
