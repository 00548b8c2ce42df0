package fetcher

import (
	"context"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// Transport returns the Client as an [http.RoundTripper], for an [http.Client]
// or any library that takes one. Its requests get the Client's identity, rules,
// pace, retries, cache and limits, and share them with Fetch.
//
// As a RoundTripper should, it follows no redirect, and returns any status and
// any type as a response; login pages, paywalls and noindex are not looked for.
// What it does not send, a bot check, and a cut or oversized body are an
// [*Error]. The body is decompressed and already in memory.
//
// An http.Client's Timeout includes the wait for the host's turn, and
// Policy.Timeout does not. Mark batch work with hostlimit.AsBatch.
func (c *Client) Transport() http.RoundTripper { return transport{c} }

type transport struct{ c *Client }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	f := fetch{c: t.c, req: Request{Method: req.Method}, began: time.Now(), url: req.URL}
	resp, err := f.send(ctx, req, trip.From(ctx))
	if err != nil {
		return nil, f.failed(ctx, err)
	}
	f.finished(ctx, resp.StatusCode, nil)
	resp.Request = req
	return resp, nil
}

// send takes one hop down the chain, and adds it to the story.
func (f *fetch) send(ctx context.Context, req *http.Request, info trip.Info) (*http.Response, *Error) {
	s := &step{c: f.c, url: req.URL, method: req.Method}
	info.Observer = s
	s.ctx = trip.Context{Context: ctx, Info: info}
	sent := req.WithContext(&s.ctx)
	resp, err := f.c.chain.RoundTrip(sent)

	hop := s.snapshot()
	if err == nil && hop.Attempts == 0 {
		// The gate has not seen this request, and a host that is off is off whatever is cached.
		err = f.c.gate.CheckOn(ctx, req.URL)
	}
	anonymous := *req.URL
	anonymous.User = nil
	hop.URL = anonymous.String()
	if err == nil {
		hop.Status, resp.Request = resp.StatusCode, sent
	}
	f.hops = append(f.hops, hop)
	if err != nil {
		return nil, f.classify(ctx, err)
	}
	return resp, nil
}
