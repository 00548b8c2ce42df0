package fetcher

import "net/http"

// defaultMemory is for pages and robots.txt rules together. With what the
// garbage collector needs beside it, a client stays under 256 MB at any number
// of hosts, and one that visits few has nearly all of it for pages.
const defaultMemory = 76 << 20

// roomForRules carries robots.txt's own requests, and at each takes from the
// cache the memory that the rules have grown by.
type roomForRules struct {
	c    *Client
	next http.RoundTripper
}

func (r roomForRules) RoundTrip(req *http.Request) (*http.Response, error) {
	r.c.memory.Resize(defaultMemory - r.c.robots.Size())
	return r.next.RoundTrip(req)
}
