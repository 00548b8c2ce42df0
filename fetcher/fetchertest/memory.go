package fetchertest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
)

// RoundTrip answers in memory, whatever the host, much as a server and an
// [http.Transport] would: it returns when the handler flushes or ends, the body
// streams, and cancelling the request or closing the body cancels the handler.
// A handler that hangs up gives an error that matches [io.ErrUnexpectedEOF].
func (s *Site) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := context.Cause(req.Context()); err != nil {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(req.Context())
	in := req.Clone(ctx)
	in.RequestURI = req.URL.RequestURI()
	if in.Method == "" {
		in.Method = http.MethodGet
	}
	if in.Host == "" {
		in.Host = req.URL.Host
	}
	if in.Body == nil {
		in.Body = http.NoBody
	}
	x := &exchange{ctx: ctx, header: http.Header{}, head: in.Method == http.MethodHead}
	x.changed.L = &x.mu
	go x.serve(s, in)

	stop := context.AfterFunc(ctx, func() { x.update(func() {}) })
	release := func() {
		stop()
		cancel(http.ErrBodyReadAfterClose)
		x.update(func() {})
	}
	resp, err := x.response()
	if err != nil {
		release()
		return nil, err
	}
	resp.Request, resp.Body = req, &stream{x, release}
	return resp, nil
}

// window is how far a handler may write ahead of the reader, as a socket's buffers allow.
const window = 1 << 20

// An exchange is the handler's end of one in-memory response.
type exchange struct {
	ctx    context.Context
	header http.Header // the handler's own
	head   bool

	mu      sync.Mutex
	changed sync.Cond
	status  int
	sent    http.Header // header, as it was when the status was written
	flushed bool
	buf     bytes.Buffer
	end     error // io.EOF, or why the response broke off
}

func (x *exchange) update(change func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change()
	x.changed.Broadcast()
}

// await waits, with x.mu held, until ready or until the request is cancelled.
func (x *exchange) await(ready func() bool) error {
	for x.ctx.Err() == nil && !ready() {
		x.changed.Wait()
	}
	return context.Cause(x.ctx)
}

func (x *exchange) serve(h http.Handler, r *http.Request) {
	end := io.ErrUnexpectedEOF
	defer func() {
		if p := recover(); p != nil && p != any(http.ErrAbortHandler) {
			panic(p)
		}
		_ = r.Body.Close()
		x.update(func() { x.end = end })
	}()
	h.ServeHTTP(x, r)
	x.WriteHeader(http.StatusOK)
	end = io.EOF
}

func (x *exchange) Header() http.Header { return x.header }

func (x *exchange) WriteHeader(status int) {
	x.update(func() {
		if x.status == 0 && status >= http.StatusOK {
			x.status, x.sent = status, x.header.Clone()
		}
	})
}

func (x *exchange) Flush() {
	x.WriteHeader(http.StatusOK)
	x.update(func() { x.flushed = true })
}

func (x *exchange) Write(p []byte) (int, error) {
	x.WriteHeader(http.StatusOK)
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.status == http.StatusNoContent || x.status == http.StatusNotModified {
		return 0, http.ErrBodyNotAllowed
	}
	if x.head {
		return len(p), nil
	}
	if err := x.await(func() bool { return x.buf.Len() < window }); err != nil {
		return 0, err
	}
	x.buf.Write(p)
	x.flushed = x.flushed || x.buf.Len() >= window
	x.changed.Broadcast()
	return len(p), nil
}

// response waits for the headers.
func (x *exchange) response() (*http.Response, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if err := x.await(func() bool { return x.flushed || x.end != nil }); err != nil {
		return nil, err
	}
	if !x.flushed && x.end != io.EOF { //nolint:errorlint // x.end is never wrapped
		return nil, fmt.Errorf("the site hung up: %w", x.end)
	}
	if _, set := x.sent["Content-Type"]; !set && x.buf.Len() > 0 {
		x.sent.Set("Content-Type", http.DetectContentType(x.buf.Bytes()))
	}
	length, err := strconv.ParseInt(x.sent.Get("Content-Length"), 10, 64)
	switch {
	case err == nil:
	case x.flushed || x.head:
		length = -1
	default:
		length = int64(x.buf.Len())
	}
	return &http.Response{
		Status: fmt.Sprintf("%d %s", x.status, http.StatusText(x.status)), StatusCode: x.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: x.sent, ContentLength: length,
	}, nil
}

// A stream is the client's end of an exchange.
type stream struct {
	x       *exchange
	release func()
}

func (s *stream) Read(p []byte) (int, error) {
	x := s.x
	x.mu.Lock()
	defer x.mu.Unlock()
	if err := x.await(func() bool { return x.buf.Len() > 0 || x.end != nil }); err != nil {
		return 0, err
	}
	if x.buf.Len() == 0 {
		return 0, x.end
	}
	x.changed.Broadcast()
	return x.buf.Read(p)
}

func (s *stream) Close() error {
	s.release()
	return nil
}
