// Package wire is the bottom of the chain. It puts exactly one request on the
// network and brings the whole answer into memory, decoded and within limits.
package wire

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"runtime"
	"sync/atomic"

	"github.com/politefetch/politefetch/internal/trip"
)

// Config sets up a Transport. It has no defaults of its own.
type Config struct {
	AllowPrivate bool
	MaxBytes     int64 // of a decoded body
	MaxConns     int   // open at once, idle ones included
	TLS          *tls.Config
	Proxy        *url.URL
	Base         http.RoundTripper // in place of the network
	Sign         func(*http.Request) error
}

// Transport is an [http.RoundTripper] whose responses all have a body.Buffer.
type Transport struct {
	cfg  Config
	next http.RoundTripper
	own  *http.Transport // nil with Config.Base

	spooled  atomic.Int64  // see spool.shared
	decoding chan struct{} // one for each body that is being decoded
}

// NewTransport returns a Transport. It uses no network.
func NewTransport(cfg Config) *Transport {
	t := &Transport{cfg: cfg, next: cfg.Base, decoding: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if t.next == nil {
		t.own = newNetwork(cfg)
		t.next = t.own
	}
	return t
}

// Close closes idle connections, and those that become idle.
func (t *Transport) Close() {
	if t.own != nil {
		t.own.CloseIdleConnections()
	}
}

// RoundTrip implements [http.RoundTripper]. The request must have come through
// a gate, which gives it a [trip.Info.Abort] and calls that afterwards.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if t.cfg.Proxy != nil && !t.cfg.AllowPrivate {
		if err := checkName(req.Context(), req.URL.Hostname()); err != nil {
			return trip.Refuse(req, err)
		}
	}
	ctx := req.Context()
	info := trip.From(ctx)
	w := &watcher{abort: info.Abort, guard: t.own == nil && !t.cfg.AllowPrivate}
	w.trace = httptrace.ClientTrace{GetConn: w.getConn, GotConn: w.gotConn, WroteHeaders: w.wroteHeaders, GotFirstResponseByte: w.gotByte}
	out := req.WithContext(httptrace.WithClientTrace(ctx, &w.trace))
	if t.cfg.Sign != nil {
		out.Header = req.Header.Clone()
		if err := t.cfg.Sign(out); err != nil {
			return trip.Refuse(req, fmt.Errorf("%w: signing failed: %w", trip.ErrOurs, err))
		}
	}

	resp, err := t.next.RoundTrip(out)
	if err != nil {
		switch cause := w.cause.Load(); {
		case cause != nil:
			return nil, *cause
		case ctx.Err() != nil:
		case w.reused.Load() && !w.answered.Load():
			return nil, fmt.Errorf("%w: %w", trip.ErrConnLost, err)
		}
		if refused, ok := errors.AsType[*RefusedError](err); ok {
			return nil, refused
		}
		return nil, err
	}
	resp.Request = req
	if resp.Body == nil {
		resp.Body = http.NoBody
	}
	defer resp.Body.Close()
	if err := t.readBody(req, resp, &info); err != nil {
		info.Abort() // or Close would go on to read some of what we have refused
		resp.Body = http.NoBody
		return nil, &trip.BodyError{Response: resp, Err: err}
	}
	return resp, nil
}

// A watcher follows one request through net/http, which would send it again by
// itself, below the gate, after a dead connection or a refused HTTP/2 stream.
type watcher struct {
	trace                   httptrace.ClientTrace
	abort                   context.CancelFunc
	cause                   atomic.Pointer[error] // why it aborted
	guard                   bool
	wrote, reused, answered atomic.Bool
}

func (w *watcher) cancel(cause error) {
	w.cause.Store(&cause)
	w.abort()
}

func (w *watcher) wroteHeaders() { w.wrote.Store(true) }
func (w *watcher) gotByte()      { w.answered.Store(true) }

func (w *watcher) getConn(string) {
	if w.wrote.Load() {
		w.cancel(trip.ErrConnLost)
	}
}

func (w *watcher) gotConn(info httptrace.GotConnInfo) {
	w.reused.Store(info.Reused)
	if w.cause.Load() != nil && !speaksHTTP2(info.Conn) {
		// If a connection is ready at once, HTTP/1 may write before it sees that we have cancelled.
		_ = info.Conn.Close()
	}
	if !w.guard {
		return
	}
	// Somebody else's dialer made this connection, so this is the first chance to judge it.
	if addr, ok := info.Conn.RemoteAddr().(*net.TCPAddr); ok {
		if err := CheckAddr(addr.AddrPort().Addr()); err != nil {
			w.cancel(err)
			_ = info.Conn.Close()
		}
	}
}

func speaksHTTP2(c net.Conn) bool {
	secure, ok := c.(*tls.Conn)
	return ok && secure.ConnectionState().NegotiatedProtocol == "h2"
}
