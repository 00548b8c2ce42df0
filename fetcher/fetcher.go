// Package fetcher reads other people's web pages, and keeps a stated [Policy]
// towards their owners on every request: one honest name, robots.txt, a pace for
// each host, patience when a site is busy, one download for many callers, and a
// full stop at bot checks and login pages.
//
// Make one [Client] for the whole program, with one of the presets [OnDemand],
// [SiteVisit] and [Indexing]. [Client.Get] reads a page; [Client.Transport]
// gives the same manners to code that takes an [net/http.RoundTripper].
// Every failure is an [*Error] of one [Kind].
//
// There is no switch that ignores robots.txt, changes the name between requests
// or gets past a bot check.
package fetcher

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

// A Fetcher reads pages. Implementations are safe for concurrent use, and
// return either a page or an error that wraps an [*Error].
type Fetcher interface {
	Fetch(ctx context.Context, req Request) (*Page, error)
}

// A Request asks for one page. It can narrow the [Policy], never widen it.
type Request struct {
	// URL is the link as a person might paste it. Spaces around it, a user name,
	// the fragment and tracking parameters such as utm_source are dropped.
	// Without a scheme it is https, or http for an IP address or a port other than 443.
	URL string
	// Method is GET, the default, or HEAD.
	Method string
	// Types lists the media types that are of use, such as "application/rss+xml",
	// "image/*" or "*/*". JSON and XML include application/...+json and +xml.
	// Others are refused without being downloaded. The default is HTML for GET
	// and anything for HEAD. Only a request for the default is judged as a page:
	// for a login form, a paywall or noindex.
	Types []string
	// Header holds further headers. It cannot change User-Agent or
	// Accept-Encoding. After a redirect to another origin only Accept and
	// Accept-Language are sent on.
	Header http.Header

	// Allow, if not nil, is asked before the first request and before each
	// redirect is followed. If it says no, the fetch fails with [ErrRefused].
	Allow func(*url.URL) bool
	// RobotsSince asks for a robots.txt that was loaded at this time or later.
	// Give the start of a run to all its requests, and each host's is loaded once.
	RobotsSince time.Time

	// ETag and LastModified, from the headers of an earlier [Page], make the
	// request conditional. If nothing has changed, the Page has status 304 and no body.
	ETag, LastModified string
	// Revalidate checks a fresh copy in the cache with the site before using
	// it, except within Policy.KeepFor.
	Revalidate bool

	// Batch marks work that nobody is waiting for. On one host, other requests
	// go first, but batch work still gets one turn in four.
	Batch bool
	// ForBrowser marks a script or data that a browser needs for a page. It
	// carries the plain form of the User-Agent, whatever Policy.MozillaPrefix says.
	ForBrowser bool
}
