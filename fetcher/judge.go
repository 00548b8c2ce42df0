package fetcher

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/internal/wire"
)

var (
	errNoSearch = errors.New("robots.txt asks that the page be kept out of search (search=no)")
	errNoIndex  = errors.New("the site asks that the page be kept out of search indexes")
	errPaywall  = errors.New("the page says that it is behind a paywall")
)

// judge turns the last answer of a fetch into a page or an error. It runs on
// cached answers too, so that a page stored under one policy is judged by the reader's.
func (f *fetch) judge(ctx context.Context, resp *http.Response, types string) (*Page, *Error) {
	status, policy := resp.StatusCode, &f.c.policy
	data, _ := body.Bytes(resp.Body) // wire and the cache hand up no other kind
	fail := func(kind Kind, err error) (*Page, *Error) { return nil, &Error{Kind: kind, Status: status, Err: err} }

	if isBusy(status) {
		return nil, f.busy(ctx, status)
	}
	var shown []byte
	if f.wantsPage() && (status < http.StatusMultipleChoices || status == http.StatusForbidden) {
		shown = data
	}
	if why, ok := wall.Login(status, f.url, len(f.hops) > 1, shown); ok {
		return fail(ErrLogin, errors.New(why))
	}
	unchanged := status == http.StatusNotModified && resp.Request != nil &&
		(resp.Request.Header["If-None-Match"] != nil || resp.Request.Header["If-Modified-Since"] != nil)
	switch {
	case status >= http.StatusBadRequest:
		return fail(ErrHTTP, fmt.Errorf("the site answered %s", statusLine(status)))
	case !unchanged && (status < http.StatusOK || status >= http.StatusMultipleChoices),
		status == http.StatusPartialContent && f.req.Header.Get("Range") == "":
		return fail(ErrNetwork, fmt.Errorf("the site answered %s, which is no page", statusLine(status)))
	case !unchanged:
		contentType := resp.Header.Get("Content-Type")
		if contentType == "" && len(data) > 0 && f.wantsPage() {
			contentType, types = http.DetectContentType(data), "text/*"
		}
		if err := wire.CheckType(contentType, types); err != nil {
			return fail(ErrRefused, err)
		}
	}
	if int64(len(data)) > policy.MaxBytes {
		return fail(ErrRefused, wire.ErrTooLarge)
	}

	page := &Page{
		URL: f.hops[len(f.hops)-1].URL, Status: status, Header: resp.Header, Body: slices.Clip(data),
		Hops: f.hops, bot: f.c.identity.Name,
	}
	switch {
	case !f.wantsPage():
	case policy.StopAtPaywall && page.Document().Paywalled():
		return fail(ErrLogin, errPaywall)
	case policy.ObeyNoIndex && !page.Permits().Indexable():
		return nil, &Error{Kind: ErrDisallowed, Status: status, Page: page, Err: errNoIndex}
	}
	return page, nil
}

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}

// busy is the error for a 429 or 503 that is not tried again.
func (f *fetch) busy(ctx context.Context, status int) *Error {
	e := &Error{Kind: ErrRateLimited, Status: status, RetryAt: f.nextTurn(ctx)}
	wait := (max(time.Until(e.RetryAt), 0) + time.Second - 1).Truncate(time.Second)
	e.Err = fmt.Errorf("the site answered %s; come back in %v, at %s",
		statusLine(status), wait, e.RetryAt.Add(time.Second-1).UTC().Format(time.RFC3339))
	return e
}

// nextTurn is when the latest hop's site can be asked again, as far as is known.
func (f *fetch) nextTurn(ctx context.Context) time.Time {
	host, err := f.c.gate.Host(ctx, f.url.Host)
	if err != nil {
		return time.Now().Add(f.c.policy.Gap)
	}
	return host.NextTurn
}

func statusLine(status int) string {
	if text := http.StatusText(status); text != "" {
		return fmt.Sprint(status, " ", text)
	}
	return fmt.Sprint(status)
}
