package crawl

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/weburl"
)

var (
	feedTypes = []string{"application/rss+xml", "application/atom+xml", "application/feed+json", "application/rdf+xml"}
	// mislabels are the types that feeds are commonly sent as, besides their own.
	mislabels = []string{"application/x-rss+xml", "application/xml", "application/json", "application/octet-stream", "text/*"}
)

var (
	errNoLinks   = errors.New("crawl: Index.Feed needs a func that reads a feed, such as feed.Links")
	errCopy      = errors.New("its recipe was reported under another URL")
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
// entries Depth 1, except that an entry with nothing to keep is [Skipped]: one
// with no recipe or a copy, a dead link, a paywall or noindex. A feed that is
// broken yields its error, and then the entries that could be read.
func (ix Index) Feed(ctx context.Context, feeds iter.Seq[string], links func(data []byte, base *url.URL) ([]string, error)) iter.Seq2[Result, error] {
	if links == nil {
		return unfit(errNoLinks)
	}
	return ix.eachSite(ctx, feeds, func(ctx context.Context, ln *lane[string], f *Frontier) {
		feed := ln.next()
		req, err := ix.enabled(feed)
		if err == nil && f.Pages >= positiveOr(ix.MaxPages, DefaultMaxPages) {
			err = unread(feed, fmt.Errorf("%w of %d pages", ErrCapped, f.Pages))
		}
		var entries []string
		if err == nil {
			counted := req
			counted.Allow = func(u *url.URL) bool { f.Pages++; return req.Allow(u) }
			entries, err = ix.entries(ctx, counted, feed, links)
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
			ln.emit(ix.readEntry(f, step, err))
		}
		reportEnd(f, ln.site, ln.emit)
	})
}

func (ix Index) entries(ctx context.Context, req fetcher.Request, feed string, links func([]byte, *url.URL) ([]string, error)) ([]string, error) {
	req.URL, req.Types, req.Revalidate = feed, slices.Concat(feedTypes, mislabels), true
	page, err := ix.Fetcher.Fetch(ctx, req)
	if err != nil {
		return nil, err
	}
	if !mayFollow(page) {
		return nil, &fetcher.Error{Kind: fetcher.ErrDisallowed, URL: page.URL, Status: page.Status, Err: errNoFollow}
	}
	base := webURL(page.URL)
	entries, err := links(page.Body, base)
	if err != nil {
		err = fmt.Errorf("%s: %w%s", weburl.Redact(base), err, feedHint(page))
	}
	return entries, err
}

// feedHint helps one who gave the address of a web page in place of its feed's.
func feedHint(page *fetcher.Page) string {
	if !strings.Contains(page.Header.Get("Content-Type"), "html") {
		return ""
	}
	doc := page.Document()
	for e := range doc.Root().Descendants() {
		if e.Tag != "link" || !slices.Contains(feedTypes, e.Attr("type")) {
			continue
		}
		if u := webURL(doc.Resolve(e.Attr("href"))); u != nil {
			return fmt.Sprintf("; it is a web page, which names %.200s as its feed", u)
		}
	}
	return "; it was sent as a web page"
}

// readEntry makes the result for a feed's entry.
func (ix Index) readEntry(f *Frontier, step Step, err error) (Result, error) {
	r, err := ix.read(Entry{URL: step.URL}, step.Page, err)
	r.Depth = step.Depth
	if err == nil && !f.isNew(r) {
		err = errCopy
	}
	if failure, failed := errors.AsType[*fetcher.Error](err); failed {
		// A bot check or a 403 may pass, and what was not requested costs nothing the next time.
		lasting := r.State == Gone || failure.Kind == fetcher.ErrLogin || failure.Kind == fetcher.ErrRefused && !notNow(failure)
		if !lasting || sent(failure) == 0 {
			return r, err
		}
	} else if err != nil {
		err = fmt.Errorf("%s: %w", weburl.Redact(webURL(step.URL)), err)
	}
	if err != nil {
		r.Entry, r.State = Entry{URL: step.URL}, Skipped
	}
	return r, err
}
