package fetcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/internal/weburl"
)

const pageTypes = "text/html,application/xhtml+xml"

// Get is short for Fetch(ctx, Request{URL: link}). It reads HTML only: for other
// types, set Request.Types.
func (c *Client) Get(ctx context.Context, link string) (*Page, error) {
	return c.Fetch(ctx, Request{URL: link})
}

// Fetch reads one page, following redirects, each hop under its own site's
// rules and pace. Any error is an [*Error].
func (c *Client) Fetch(ctx context.Context, req Request) (*Page, error) {
	f := fetch{c: c, req: req, began: time.Now()}
	page, err := f.run(ctx)
	if err != nil {
		if len(f.hops) > 1 && wall.LoginURL(f.url) && (err.Kind == ErrDisallowed || err.Kind == ErrHTTP) && !err.Temporary() {
			// Sites often keep robots off their login page.
			err.Kind, err.Err = ErrLogin, fmt.Errorf("the site redirects to its login page: %w", err.Err)
		}
		return nil, f.failed(ctx, err)
	}
	f.finished(ctx, page.Status, nil)
	return page, nil
}

// A fetch is one call of Fetch, or one request through Transport.
type fetch struct {
	c     *Client
	req   Request
	began time.Time
	url   *url.URL // of the latest hop; nil if the link cannot be read
	hops  []Hop
}

func (f *fetch) run(ctx context.Context) (*Page, *Error) {
	link, err := weburl.Parse(f.req.URL)
	if err != nil {
		return nil, &Error{Kind: ErrRefused, Err: badLink{err}}
	}
	f.url = weburl.WithoutTracking(link)
	info := trip.From(ctx)
	info.Batch, info.Revalidate, info.RobotsSince = info.Batch || f.req.Batch, f.req.Revalidate, f.req.RobotsSince
	if info.Types = strings.ToLower(strings.Join(f.req.Types, ",")); f.wantsPage() {
		info.Types = pageTypes
	}
	header, err := f.header(f.req.Header)
	if err != nil {
		return nil, &Error{Kind: ErrRefused, Err: err}
	}

	var previous *http.Response
	for {
		if f.req.Allow != nil && !f.req.Allow(f.url) {
			f.hops = append(f.hops, Hop{URL: f.url.String()})
			return nil, &Error{Kind: ErrRefused, Err: errors.New("it is outside what this request allows")}
		}
		hop := http.Request{
			Method: cmp.Or(f.req.Method, http.MethodGet), URL: f.url, Header: header, Response: previous,
			Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		}
		resp, failure := f.send(ctx, &hop, info)
		if failure != nil {
			// Of a redirect or an error page, the head is enough.
			bad, ok := errors.AsType[*trip.BodyError](failure.Err)
			if !ok || bad.Response.StatusCode < http.StatusMultipleChoices || ctx.Err() != nil {
				return nil, failure
			}
			resp = bad.Response
		}
		if !isRedirect(resp.StatusCode) {
			return f.judge(ctx, resp, info.Types)
		}
		next, failure := f.target(resp)
		if failure != nil {
			failure.Status = resp.StatusCode
			return nil, failure
		}
		if f.req.Header != nil && site.Origin(next) != site.Origin(f.url) {
			header, _ = f.header(http.Header{"Accept": header["Accept"], "Accept-Language": header["Accept-Language"]}) // checked above
		}
		f.url, previous = next, resp
	}
}

// wantsPage reports whether the answer is to be judged as a web page.
func (f *fetch) wantsPage() bool { return len(f.req.Types) == 0 && f.req.Method != http.MethodHead }

// header returns the headers to send, with the caller's extra ones.
func (f *fetch) header(extra http.Header) (http.Header, error) {
	own := f.c.scope.page
	if f.req.ForBrowser {
		own = f.c.scope.browser
	}
	if len(extra) == 0 && len(f.req.Types) == 0 && f.req.ETag == "" && f.req.LastModified == "" {
		return own, nil
	}
	h := maps.Clone(own)
	for name, value := range map[string]string{
		"Accept": strings.Join(f.req.Types, ", "), "If-None-Match": f.req.ETag, "If-Modified-Since": f.req.LastModified,
	} {
		if value != "" {
			h.Set(name, value)
		}
	}
	for name, values := range extra {
		if name = http.CanonicalHeaderKey(name); name != "User-Agent" && len(values) > 0 {
			h[name] = slices.Clone(values)
		}
	}
	for name, values := range h {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return nil, fmt.Errorf("the header %.40q has a character that HTTP forbids", name)
		}
	}
	return h, nil
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

// target returns where a redirect leads, if it may be followed.
func (f *fetch) target(resp *http.Response) (*url.URL, *Error) {
	location := resp.Header.Get("Location")
	if location == "" {
		return nil, &Error{Kind: ErrNetwork, Err: fmt.Errorf("%w, but does not say where", errRedirects)}
	}
	next, err := weburl.Resolve(f.url, location)
	if err != nil {
		return nil, &Error{Kind: ErrRefused, Err: fmt.Errorf("the site redirects to a link that is refused: %w", err)}
	}
	if most := max(f.c.policy.MaxRedirects, 0); len(f.hops) > most {
		return nil, &Error{Kind: ErrNetwork, Err: fmt.Errorf("%w more than %d times", errRedirects, most)}
	}
	// A site that adds tracking parameters to a URL of its own gets them back.
	for _, u := range [...]*url.URL{weburl.WithoutTracking(next), next} {
		if link := u.String(); !slices.ContainsFunc(f.hops, func(h Hop) bool { return h.URL == link }) {
			return u, nil
		}
	}
	return nil, &Error{Kind: ErrNetwork, Err: fmt.Errorf("%w in a loop, perhaps because it wants cookies", errRedirects)}
}
