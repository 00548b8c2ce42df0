package crawl

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"

	"github.com/politefetch/politefetch/fetcher"
)

// feedTypes includes the types that feeds are commonly mislabelled with.
var feedTypes = []string{
	"application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml", "application/x-rss+xml",
	"application/xml", "application/json", "application/octet-stream", "text/*",
}

var (
	errNoFollow  = errors.New("the site asks that the feed's links not be followed")
	errOtherSite = errors.New("the entry is not on the feed's own enabled host")
)

// Feed takes in the recipes that each feed lists: one request for the feed,
// whose site must be among Hosts, and one for each entry that is not Known, within
// the site's batch. An entry on another site is refused.
//
// Give [github.com/politefetch/politefetch/extract/feed.Links] as links. It
// is a parameter so that a program that reads no feeds links no feed parser.
//
// The results are as for [Index.Discover], the feed having Depth 0 and its
// entries Depth 1. A feed that is broken yields its error, and then the recipes
// of the entries that could be read.
func (ix Index) Feed(ctx context.Context, feeds iter.Seq[string], links func(data []byte, base *url.URL) ([]string, error)) iter.Seq2[Result, error] {
	return ix.eachSite(ctx, feeds, func(ctx context.Context, ln *lane[string], f *Frontier) {
		feed := ln.next()
		req, err := ix.enabled(feed)
		if err == nil && f.Pages >= positiveOr(ix.MaxPages, DefaultMaxPages) {
			err = unread(feed, fmt.Errorf("%w of %d pages", ErrCapped, f.Pages))
		}
		var entries []string
		if err == nil {
			f.Pages++
			entries, err = ix.entries(ctx, req, feed, links)
		}
		if err != nil {
			ln.emit(ix.failed(Entry{URL: feed}, err))
		}
		for _, entry := range entries {
			switch u := webURL(entry); {
			case u == nil || !req.Allow(u):
				r, err := ix.failed(Entry{URL: entry}, &fetcher.Error{Kind: fetcher.ErrRefused, URL: entry, Err: errOtherSite})
				r.Depth = 1
				ln.emit(r, err)
			case ix.Known == nil || !ix.Known(u.String()):
				f.add(pageKey(u), Link{URL: u.String()}, 1)
			}
		}
		for step, err := range ix.walk(req, nil).Steps(ctx, f) {
			ix.report(f, step, err, ln.emit)
		}
		ix.reportEnd(f, ln.site, ln.emit)
	})
}

func (ix Index) entries(ctx context.Context, req fetcher.Request, feed string, links func([]byte, *url.URL) ([]string, error)) ([]string, error) {
	req.URL, req.Types, req.Revalidate = feed, feedTypes, true
	page, err := ix.Fetcher.Fetch(ctx, req)
	if err != nil {
		return nil, err
	}
	if !mayFollow(page) {
		return nil, &fetcher.Error{Kind: fetcher.ErrDisallowed, URL: page.URL, Status: page.Status, Err: errNoFollow}
	}
	return links(page.Body, webURL(page.URL))
}
