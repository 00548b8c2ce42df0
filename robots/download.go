package robots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/politefetch/politefetch/internal/askedwait"
	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/internal/weburl"
)

// maxRedirects is the five of RFC 9309 section 2.3.1.2.
const maxRedirects = 5

// A download is one attempt to load an origin's robots.txt, through its
// redirects. It is the context of its requests, where Recheck finds it.
type download struct {
	trip.Context
	t         *Transport
	since     time.Time
	userAgent []string
	// owners are the origins whose /robots.txt was asked for, in order. All get the answer.
	owners []origin
	// found is the entry of owners[foundAt], once findAnswer has reported true.
	found   entry
	foundAt int
}

type downloadKey struct{ t *Transport }

func (d *download) Value(key any) any {
	if key == (downloadKey{d.t}) {
		return d
	}
	return d.Context.Value(key)
}

// errAnswered is how Recheck calls off a download's request.
var errAnswered = fmt.Errorf("%w: robots.txt has been loaded meanwhile", trip.ErrOurs)

// download loads the file of o, remembers the outcome, and returns the entry of
// o. An error says nothing about the file, and is not remembered.
func (t *Transport) download(ctx context.Context, o origin, since time.Time, userAgent []string) (entry, error) {
	info := trip.From(ctx)
	info.RobotsFile, info.Types, info.Revalidate = true, "", false
	info.CrawlDelay, info.CrawlDelayUntil = 0, time.Time{}
	d := &download{Context: trip.Context{Context: ctx, Info: info}, t: t, since: since, userAgent: userAgent, owners: []origin{o}}

	var previous *http.Response
	var asked []string
	for u := o.url(filePath); ; {
		resp, data, err := d.get(u, previous)
		if err != nil {
			return d.failed(err, previous != nil)
		}
		location := resp.Header.Get("Location")
		if resp.StatusCode/100 != 3 || location == "" {
			return d.answered(resp, data), nil
		}
		next, err := weburl.Resolve(u, location)
		if err != nil {
			return d.failed(badRedirect{err}, true)
		}
		if asked = append(asked, u.String()); len(asked) > maxRedirects || slices.Contains(asked, next.String()) {
			d.owners = d.owners[:1] // from a later one, the file may be near enough
			return d.keep(record{kind: kindFile, status: resp.StatusCode, at: time.Now()}), nil
		}
		if owner, ok := ownerOf(next); ok {
			d.owners = append(d.owners, owner)
			if d.findAnswer() {
				return d.adopt(), nil
			}
		}
		u, previous = next, resp
	}
}

// get makes one request, and returns its answer with the body read and closed.
func (d *download) get(u *url.URL, previous *http.Response) (*http.Response, []byte, error) {
	req := (&http.Request{
		Method: http.MethodGet, URL: u, Host: u.Host, Header: http.Header{}, Response: previous,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
	}).WithContext(d)
	if d.userAgent != nil {
		req.Header["User-Agent"] = d.userAgent
	}
	resp, err := d.t.cfg.Via.RoundTrip(req)
	var data []byte
	if bad, ok := errors.AsType[*trip.BodyError](err); ok {
		resp = bad.Response
	} else if err != nil {
		return nil, nil, err
	} else {
		data, err = readBody(resp.Body)
	}
	if resp.Request == nil {
		resp.Request = req
	}
	// With no layer below that knows bot checks, one would pass for a file without rules.
	if vendor, ok := wall.Challenge(resp.StatusCode, resp.Header, data); ok {
		return nil, nil, &wall.ChallengeError{Vendor: vendor, Status: resp.StatusCode}
	}
	if err != nil && resp.StatusCode/100 == 2 { // of other answers only the status counts
		return nil, nil, err
	}
	return resp, data, nil
}

func readBody(r io.ReadCloser) ([]byte, error) {
	if r == nil { // http.Client puts up with that too
		return nil, nil
	}
	defer r.Close()
	if data, ok := body.Bytes(r); ok {
		return data, nil
	}
	return io.ReadAll(io.LimitReader(r, trip.RobotsFileLimit))
}

// A badRedirect leads to nothing that can be requested.
type badRedirect struct{ error }

func (badRedirect) Refused() bool { return true }

// answered judges the last answer by its status (RFC 9309 section 2.3.1).
func (d *download) answered(resp *http.Response, data []byte) entry {
	status := resp.StatusCode
	r := record{kind: kindFile, status: status, at: time.Now()}
	switch {
	case status/100 == 2:
		r.payload = cut(data)
	case status == http.StatusTooManyRequests || status >= 500 || status < 200:
		return d.keepFailure(&failure{at: r.at, status: status, wait: askedwait.Of(resp)})
	}
	return d.keep(r)
}

// failed sorts an error into the host's, which is remembered, and all others.
func (d *download) failed(err error, redirected bool) (entry, error) {
	var dns *net.DNSError
	switch {
	case errors.Is(err, errAnswered):
		return d.adopt(), nil
	case errors.Is(err, trip.ErrChallenge):
		return d.keepFailure(&failure{at: time.Now(), err: err, challenge: true}), nil
	case redirected && refused(err):
		d.owners = d.owners[:1] // the refusal may hold only for a request that began here
	case d.Err() != nil, errors.Is(err, trip.ErrOurs), !redirected && errors.As(err, &dns),
		errors.Is(err, context.Canceled) && !errors.Is(err, trip.ErrConnLost):
		return entry{}, err
	}
	return d.keepFailure(&failure{at: time.Now(), err: err}), nil
}

func (d *download) keep(r record) entry { return d.share(r.entry(d.t.cfg.Token), &r) }

func (d *download) keepFailure(f *failure) entry {
	r := f.record()
	return d.share(entry{failure: f}, &r)
}

// share gives news to every owner, and r, if not nil, to the Store. It returns the first owner's entry.
func (d *download) share(news entry, r *record) (first entry) {
	for _, o := range slices.Backward(d.owners) {
		first = d.t.remember(d, o, news)
	}
	if r != nil && d.t.cfg.Store != nil {
		// The site has been asked, so the answer is worth keeping even if the callers have left.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(d), storeTimeout)
		defer cancel()
		for _, o := range d.owners {
			d.t.write(ctx, o, *r, news)
		}
	}
	return first
}

const storeTimeout = 5 * time.Second

// findAnswer reports whether the file of an owner has been loaded by someone else.
func (d *download) findAnswer() bool {
	for i, o := range d.owners {
		if e, ok := d.t.lookUp(d, o, d.since); ok {
			d.found, d.foundAt = e, i
			return true
		}
	}
	return false
}

// adopt makes what findAnswer found the answer of the owners that led to it.
func (d *download) adopt() entry {
	source, news := d.owners[d.foundAt], d.found
	if d.owners = d.owners[:d.foundAt]; len(d.owners) == 0 {
		return news
	}
	if !d.t.fresh(news, d.since, time.Now()) && news.failure != nil {
		return d.keepFailure(news.failure)
	}
	news.failure = nil
	if r, ok := d.t.read(d, fileSlot, source); ok && r.at.Equal(news.loadedAt()) {
		return d.share(news, &r) // memory has no body to store
	}
	return d.share(news, nil)
}
