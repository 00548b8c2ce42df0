package chromium

import (
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// A Kind says what a page wants a resource for.
type Kind int

// The kinds of request.
const (
	Other      Kind = iota // images, fonts, media, beacons, event streams, prefetches
	Navigation             // a document to show in the tab
	Script
	Data // fetch and XMLHttpRequest
	Style
)

// A Request waits in the browser until it is answered or refused. Doing either
// after the page has lost interest, or its tab has closed, does nothing.
type Request struct {
	Method, URL string
	Header      http.Header
	Kind        Kind
	// Size is about how many bytes the URL, headers and body take.
	Size int

	browser *Browser
	id      fetch.RequestID
	frame   cdp.FrameID
}

func newRequest(b *Browser, e *fetch.EventRequestPaused) *Request {
	r := &Request{Method: e.Request.Method, URL: e.Request.URL, Header: http.Header{}, browser: b, id: e.RequestID, frame: e.FrameID}
	for name, value := range e.Request.Headers {
		if s, ok := value.(string); ok {
			r.Header.Set(name, s)
			r.Size += len(s)
		}
	}
	r.Size += len(r.URL)
	for _, part := range e.Request.PostDataEntries {
		r.Size += len(part.Bytes)
	}
	switch e.ResourceType {
	case network.ResourceTypeDocument:
		r.Kind = Navigation
	case network.ResourceTypeScript:
		r.Kind = Script
	case network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypePreflight:
		r.Kind = Data
	case network.ResourceTypeStylesheet:
		r.Kind = Style
	case network.ResourceTypeOther:
		// A worker's script has no type of its own.
		if name, _, _ := strings.Cut(r.URL, "?"); strings.HasSuffix(name, ".js") || strings.HasSuffix(name, ".mjs") {
			r.Kind = Script
		}
	}
	prefetch := r.Header.Get("Sec-Purpose")+r.Header.Get("Purpose")+r.Header.Get("Next-Router-Prefetch") != ""
	if prefetch || r.Header.Get("Service-Worker") != "" || r.Header.Get("Accept") == "text/event-stream" {
		r.Kind = Other
	}
	return r
}

// Answer gives the page a response. The body must not be compressed.
func (r *Request) Answer(status int, header http.Header, body []byte) {
	params := fetch.FulfillRequestParams{RequestID: r.id, ResponseCode: int64(status), ResponsePhrase: "-", Body: body}
	for name, values := range header {
		for _, value := range values {
			params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	if _, err := chromedp.CallBrowser(r.browser.ctx, fetch.FulfillRequest, params); err != nil {
		r.Refuse() // so that a header that the browser rejects does not leave the page waiting
	}
}

// Refuse fails the request. A refused navigation leaves the page as it is.
func (r *Request) Refuse() {
	reason := network.ErrorReasonBlockedByClient
	if r.Kind == Navigation {
		reason = network.ErrorReasonAborted // any other shows an error page
	}
	_, _ = chromedp.CallBrowser(r.browser.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: r.id, ErrorReason: reason})
}
