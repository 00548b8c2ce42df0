package fetcher

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/internal/wire"
)

// scope is the top layer. It refuses what the policy rules out, and sets the identity.
type scope struct {
	policy Policy
	hosts  site.List // nil for any
	// The headers of a request for a page, and of one for a browser. They are
	// shared by all requests that add none, so nothing may change them.
	page, browser http.Header
}

const acceptHTML = "text/html,application/xhtml+xml,*/*;q=0.8"

func newScope(id Identity, p Policy) (s *scope, err error) {
	header := func(p Policy, accept string) http.Header {
		return http.Header{"User-Agent": {id.UserAgent(p)}, "Accept": {accept}, "Accept-Encoding": {wire.AcceptEncoding}}
	}
	s = &scope{policy: p, page: header(p, acceptHTML), browser: header(Policy{}, "*/*")}
	if p.Hosts != nil {
		s.hosts, err = site.NewList(p.Hosts)
	}
	return s, err
}

func refuse(format string, args ...any) error {
	return &wire.RefusedError{Why: fmt.Sprintf(format, args...)}
}

func (s *scope) check(req *http.Request) error {
	u := req.URL
	host := site.Hostname(u.Hostname())
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		return refuse("only http and https links are read, not %.20q", u.Scheme)
	case host == "" || u.Opaque != "":
		return refuse("the link names no site")
	case req.Method != "" && req.Method != http.MethodGet && req.Method != http.MethodHead:
		return refuse("only GET and HEAD are sent, not %.20s", req.Method)
	case req.Body != nil && req.Body != http.NoBody:
		return refuse("a request may not have a body")
	case req.Host != "" && req.Host != u.Host && site.Hostname(req.Host) != site.Authority(u):
		return refuse("the Host header names another site than the URL, whose rules and pace would be kept instead")
	case s.hosts != nil && !s.hosts.Has(u):
		return refuse("%s is not among the hosts that the policy enables", u.Host)
	case s.policy.SameSite && req.Response != nil && req.Response.Request != nil && site.Key(req.Response.Request.URL) != site.Key(u):
		return refuse("%s redirects to another site, %s", req.Response.Request.URL.Host, u.Host)
	case s.policy.AllowPrivate:
		return nil
	}
	return wire.CheckHost(host)
}

// identify returns req with our User-Agent and the codings that wire can undo.
func (s *scope) identify(req *http.Request) *http.Request {
	agent := req.Header["User-Agent"]
	ours := slices.Equal(agent, s.page["User-Agent"]) || slices.Equal(agent, s.browser["User-Agent"])
	codings := s.page["Accept-Encoding"]
	if req.Header["Range"] != nil {
		codings = []string{"identity"}
	}
	clean := ours && slices.Equal(req.Header["Accept-Encoding"], codings)
	for name := range req.Header {
		clean = clean && name == http.CanonicalHeaderKey(name)
	}
	if clean {
		return req
	}
	out := *req
	out.Header = make(http.Header, len(req.Header)+2)
	for name, values := range req.Header {
		name = http.CanonicalHeaderKey(name) // or a second User-Agent, or a Cookie, could pass the layers unseen
		out.Header[name] = append(out.Header[name], values...)
	}
	if !ours {
		agent = s.page["User-Agent"]
	}
	out.Header["User-Agent"], out.Header["Accept-Encoding"] = agent, codings
	return &out
}

func (s *scope) around(next http.RoundTripper) http.RoundTripper { return scoped{s, next} }

type scoped struct {
	*scope
	next http.RoundTripper
}

func (s scoped) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := s.check(req); err != nil {
		return trip.Refuse(req, err)
	}
	return s.next.RoundTrip(s.identify(req))
}

// searchGuard sits below robots. It sends no request for a page that robots.txt keeps out of search.
type searchGuard struct{ next http.RoundTripper }

func (g searchGuard) RoundTrip(req *http.Request) (*http.Response, error) {
	if s := stepOf(req); s != nil && s.snapshot().Robots.Permits.NoSearch {
		return trip.Refuse(req, errNoSearch)
	}
	return g.next.RoundTrip(req)
}
