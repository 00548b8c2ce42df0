package wire

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	connectTimeout = 15 * time.Second // for TCP, and again for TLS
	idleTimeout    = 45 * time.Second
	maxHeaderBytes = 256 << 10
)

func newNetwork(cfg Config) *http.Transport {
	t := &http.Transport{
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		TLSClientConfig:        cfg.TLS.Clone(),
		TLSHandshakeTimeout:    connectTimeout,
		IdleConnTimeout:        idleTimeout,
		MaxIdleConns:           cfg.MaxConns / 2,
		MaxIdleConnsPerHost:    1,
		MaxResponseHeaderBytes: maxHeaderBytes,
		// Without pings, a connection that has silently died would time out every request to its host.
		HTTP2: &http.HTTP2Config{SendPingTimeout: idleTimeout + 5*time.Second},
	}
	if t.TLSClientConfig == nil {
		t.TLSClientConfig = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	if t.TLSClientConfig.ClientSessionCache == nil {
		t.TLSClientConfig.ClientSessionCache = tls.NewLRUClientSessionCache(cfg.MaxConns / 2)
	}
	if cfg.Proxy != nil {
		t.Proxy = http.ProxyURL(cfg.Proxy)
	}
	t.DialContext = newDialer(cfg, t.CloseIdleConnections).dial
	return t
}

// A dialer caps the open connections. MaxIdleConns cannot: it closes none that speak HTTP/2.
type dialer struct {
	net.Dialer
	open      chan struct{}
	closeIdle func()
}

func newDialer(cfg Config, closeIdle func()) *dialer {
	d := &dialer{open: make(chan struct{}, cfg.MaxConns), closeIdle: closeIdle}
	d.Timeout, d.KeepAlive = connectTimeout, -1 // no connection idles long enough to need probes
	if cfg.Proxy == nil && !cfg.AllowPrivate {
		d.Control = control
	}
	return d
}

func (d *dialer) dial(ctx context.Context, network, address string) (net.Conn, error) {
	select {
	case d.open <- struct{}{}:
	default:
		d.closeIdle()
		select {
		case d.open <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	c, err := d.DialContext(ctx, network, address)
	if err != nil {
		<-d.open
		return nil, err
	}
	return &conn{Conn: c, open: d.open}, nil
}

type conn struct {
	net.Conn
	open   chan struct{}
	closed sync.Once
}

func (c *conn) Close() error {
	defer c.closed.Do(func() { <-c.open })
	return c.Conn.Close()
}
