// Package robots obeys robots.txt (RFC 9309) and reads what a site permits to
// be done with its pages.
//
// A [Transport] wraps any [net/http.RoundTripper]. It loads each origin's
// robots.txt once for all callers, and refuses what the file disallows.
// [Parse] gives the same verdicts for a file that is already in hand, and
// [Permits] adds a page's robots meta tags and headers.
package robots
