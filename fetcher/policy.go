package fetcher

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// Policy is what the bot promises to site owners. Start from a preset and change
// what you must. Each zero value is the safe choice.
//
// A request is anything sent to a host: robots.txt, a redirect's hop, a retry.
// A site is a host name, whatever the scheme or port, with "www." folded in.
type Policy struct {
	// Gap is the least time from the end of one response to the next request to
	// that site; one second by default. A longer Crawl-delay replaces it.
	Gap time.Duration
	// AddCrawlDelay adds Gap to a site's Crawl-delay instead.
	AddCrawlDelay bool
	// MaxCrawlDelay caps a site's Crawl-delay. By default there is no cap.
	MaxCrawlDelay time.Duration

	// Retries is how often a request is tried again after a 429, a 503 or a
	// connection lost before any answer: 2 by default, never if negative.
	Retries int
	// CoolDownAfter is how many 429 answers in a row start a cool-down; 3 by default.
	CoolDownAfter int
	// CoolDown is how long the site then hears nothing; 15 minutes by default.
	CoolDown time.Duration
	// MaxWait is the longest that a request waits for its turn, its retries included.
	// A longer wait fails at once with [ErrRateLimited]. By default only the context limits it.
	MaxWait time.Duration

	// RobotsTTL is how long a robots.txt is kept; a day by default.
	RobotsTTL time.Duration
	// AllowUnreachableRobots reads pages while robots.txt cannot be loaded (429,
	// 5xx or no usable answer), under the last rules known, if any. By default
	// nothing is read, as RFC 9309 asks.
	AllowUnreachableRobots bool
	// RobotsRetry is when such a robots.txt is asked for again; after a minute by default.
	RobotsRetry time.Duration

	// KeepFor is how long a page or a redirect is reused whatever its cache
	// headers say. By default the headers decide (RFC 9111).
	KeepFor time.Duration
	// Forget deletes the copy when KeepFor ends, even if its headers allow longer.
	Forget bool

	// Timeout limits each request, from its turn to the end of its body; 30 seconds by default.
	// It is also about how long a process that dies in mid-request holds up that site.
	Timeout time.Duration
	// MaxBytes is the largest body, after decompression; 10 MiB by default.
	MaxBytes int64
	// MaxRedirects is how many redirects a fetch follows: 10 by default, none if negative.
	MaxRedirects int

	// SameSite refuses a redirect to another site, robots.txt's too.
	SameSite bool
	// Hosts, if not nil, lists the only sites that are asked, each as "host" or
	// "host:port". It binds every request; crawl.Index.Hosts says only where discovery may run.
	Hosts []string
	// AllowPrivate permits loopback, private and other special addresses. Leave it
	// off wherever links come from strangers.
	AllowPrivate bool

	// ObeyNoIndex fails a page with [ErrDisallowed] if it may not be in a search
	// index: for noindex in a meta tag or header, or search=no in robots.txt.
	// Without it, [Page.Permits] still tells.
	ObeyNoIndex bool
	// StopAtPaywall fails a page with [ErrLogin] if its markup says
	// "isAccessibleForFree": false, even though the site has sent it.
	StopAtPaywall bool

	// MozillaPrefix uses the form "Mozilla/5.0 (compatible; Name/1.0; +InfoURL)" for the User-Agent.
	MozillaPrefix bool
}

// OnDemand is for a person who pastes one link and waits. It asks a site every
// 2 seconds at most, honours a Crawl-delay up to 10 seconds, waits a minute at
// most for a turn, and keeps a page for exactly 30 minutes. Unlike RFC 9309, it reads the
// page when robots.txt cannot be loaded, and asks for that again after an hour.
func OnDemand() Policy {
	return Policy{
		Gap:                    2 * time.Second,
		MaxCrawlDelay:          10 * time.Second,
		MaxWait:                time.Minute,
		Timeout:                15 * time.Second,
		AllowUnreachableRobots: true,
		RobotsRetry:            time.Hour,
		KeepFor:                30 * time.Minute,
		Forget:                 true,
	}
}

// SiteVisit is for reading a few pages of one site, such as a restaurant's. It
// asks every second at most, honours any Crawl-delay, gives up on a turn that is
// over 5 minutes away, and keeps a page for at least an hour.
func SiteVisit() Policy {
	return Policy{
		Gap:           time.Second,
		MaxWait:       5 * time.Minute,
		Timeout:       20 * time.Second,
		KeepFor:       time.Hour,
		MozillaPrefix: true,
	}
}

// Indexing is for a search crawler. It adds a second to any Crawl-delay, never
// leaves a site by a redirect, obeys noindex and stops at paywalls. Unlike
// RFC 9309, it keeps robots.txt for seven days; see Request.RobotsSince.
func Indexing() Policy {
	return Policy{
		Gap:           time.Second,
		AddCrawlDelay: true,
		Timeout:       20 * time.Second,
		RobotsTTL:     7 * 24 * time.Hour,
		SameSite:      true,
		ObeyNoIndex:   true,
		StopAtPaywall: true,
	}
}

// mostBytes keeps MaxBytes clear of overflow. A page is held in memory whole.
const mostBytes = 1 << 30

func (p Policy) validate() error {
	switch {
	case min(p.Gap, p.MaxCrawlDelay, p.CoolDown, p.MaxWait, p.RobotsTTL, p.RobotsRetry, p.KeepFor, p.Timeout) < 0 || p.CoolDownAfter < 0:
		return errors.New("no duration in a Policy may be negative, nor CoolDownAfter")
	case p.MaxBytes < 0 || p.MaxBytes > mostBytes:
		return errors.New("a Policy's MaxBytes must be between zero and 1 GiB")
	case p.Forget && p.KeepFor == 0:
		return errors.New("a Policy that sets Forget needs a KeepFor")
	}
	return nil
}

func (p Policy) withDefaults() Policy {
	p.Gap = cmp.Or(p.Gap, time.Second)
	p.Retries = cmp.Or(p.Retries, 2)
	p.CoolDownAfter = cmp.Or(p.CoolDownAfter, 3)
	p.CoolDown = cmp.Or(p.CoolDown, 15*time.Minute)
	p.RobotsTTL = cmp.Or(p.RobotsTTL, 24*time.Hour)
	p.RobotsRetry = cmp.Or(p.RobotsRetry, time.Minute)
	p.Timeout = cmp.Or(p.Timeout, 30*time.Second)
	p.MaxBytes = cmp.Or(p.MaxBytes, 10<<20)
	p.MaxRedirects = cmp.Or(p.MaxRedirects, 10)
	p.Hosts = slices.Clone(p.Hosts)
	return p
}
