package fetcher_test

// What only real sockets show. Every server is on loopback, and started here.

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/net/http2"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

var quick = fetcher.Policy{Gap: 5 * time.Millisecond, AllowPrivate: true, KeepFor: time.Hour, MaxBytes: 1 << 20}

func serve(t *testing.T, site *ft.Site) string {
	server := site.Serve()
	t.Cleanup(server.Close)
	return server.URL
}

func trusting(server *httptest.Server) *tls.Config {
	return &tls.Config{RootCAs: server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
}

var encoders = map[string]func(io.Writer) io.WriteCloser{
	"gzip":    func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
	"deflate": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	"br":      func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 1) },
	"zstd":    func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1)); return z },
}

func encode(coding, text string) string {
	var b bytes.Buffer
	z := encoders[coding](&b)
	_, _ = io.WriteString(z, text)
	_ = z.Close()
	return b.String()
}

func numberedPage() string {
	var b strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&b, "<p>%d</p>", i*i)
	}
	return b.String()
}

func TestContentCodings(t *testing.T) {
	page, site := numberedPage(), ft.NewSite()
	base, client := serve(t, site), newClient(t, fetcher.Config{Policy: quick})
	cases := [][2]string{
		{"GZIP", encode("gzip", page[:99]) + encode("gzip", page[99:])},
		{"gzip", encode("gzip", page) + "\n"},
		{"x-gzip", encode("gzip", page) + "<!-- served from the page cache -->"},
		{"gzip, br", encode("br", encode("gzip", page))},
		{"UTF-8", page},
	}
	for coding := range encoders {
		cases = append(cases, [2]string{coding, encode(coding, page)})
	}
	for i, c := range cases {
		path := fmt.Sprint("/", i)
		site.Handle(path, ft.HTML(c[1], "Content-Encoding", c[0]))
		site.Handle(path+"/go", ft.Respond(301, "", "Content-Encoding", c[0], "Location", path))
		if got, err := client.Get(t.Context(), base+path+"/go"); err != nil || string(got.Body) != page || got.Header.Get("Content-Encoding") != "" {
			t.Errorf("%s: err %v, or a wrong page", c[0], err)
		}
	}
	if got := site.Log()[0].Header.Get("Accept-Encoding"); got != "gzip, br, zstd" {
		t.Errorf("Accept-Encoding: %s", got)
	}
}

func TestCutOrDamagedBodyIsNeverAPageNorKept(t *testing.T) {
	page, site := numberedPage(), ft.NewSite()
	base, client := serve(t, site), newClient(t, fetcher.Config{Policy: quick})
	for coding := range encoders {
		whole := encode(coding, page)
		for i, bad := range []string{whole[:1], whole[:len(whole)/2], whole[:len(whole)-1], page} {
			path := fmt.Sprint("/", coding, i)
			site.Handle(path, ft.InTurn(ft.HTML(bad, "Content-Encoding", coding), ft.HTML(whole, "Content-Encoding", coding)))
			if _, err := client.Get(t.Context(), base+path); !errors.Is(err, fetcher.ErrNetwork) {
				t.Errorf("%s: err = %v", path, err)
			}
			if got, err := client.Get(t.Context(), base+path); err != nil || string(got.Body) != page {
				t.Errorf("%s, mended: err %v, or a wrong page", path, err)
			}
		}
	}
}

func TestR12_EndlessBodiesAreRefusedEarly(t *testing.T) {
	site := ft.NewSite()
	base, client := serve(t, site), newClient(t, fetcher.Config{Policy: quick})
	endless := func(contentType, coding string, open func(io.Writer) io.Writer, chunk []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Content-Type"], w.Header()["Content-Encoding"] = []string{contentType}, []string{coding}
			out, err := open(w), error(nil)
			for i := 0; i < 10_000 && err == nil; i++ { // the bound only ends the test if the client never leaves
				if _, err = out.Write(chunk); err == nil {
					if z, ok := out.(interface{ Flush() error }); ok {
						err = z.Flush()
					}
					_ = http.NewResponseController(w).Flush()
				}
			}
			if err == nil {
				t.Errorf("%s %s: the client read on", contentType, coding)
			}
		}
	}
	asIs, spaces := func(w io.Writer) io.Writer { return w }, bytes.Repeat([]byte(" "), 256<<10)
	handlers := []http.Handler{
		endless("text/html", "identity", asIs, spaces),
		endless("video/mp4", "identity", asIs, spaces),
		endless("text/html", "gzip", asIs, []byte(strings.Repeat(encode("gzip", ""), 5000))),
	}
	for coding, open := range encoders {
		handlers = append(handlers, endless("text/html", coding, func(w io.Writer) io.Writer { return open(w) }, spaces))
	}
	for i, h := range handlers {
		site.Handle(fmt.Sprint("/", i), h)
		_, err := client.Get(t.Context(), fmt.Sprint(base, "/", i))
		_ = wantKind(t, err, fetcher.ErrRefused)
	}
}

func TestHugeRobotsFileIsCutNotRefused(t *testing.T) {
	site := ft.NewSite().Robots("User-agent: *\nDisallow: /bean\n"+strings.Repeat("# padding\n", 300_000)).Page("/*", "<p>Soup")
	base, client := serve(t, site), newClient(t, fetcher.Config{Policy: quick})
	_, err := client.Get(t.Context(), base+"/bean")
	_ = wantKind(t, err, fetcher.ErrDisallowed)
	if _, err := client.Get(t.Context(), base+"/leek"); err != nil {
		t.Error(err)
	}
}

func TestHTTP2AndCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<p>", r.Proto) }))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	page, err := newClient(t, fetcher.Config{Policy: quick, TLS: trusting(server)}).Get(t.Context(), server.URL)
	if err != nil || string(page.Body) != "<p>HTTP/2.0" {
		t.Errorf("%+v, %v", page, err)
	}
	_, err = newClient(t, fetcher.Config{Policy: quick}).Get(t.Context(), server.URL)
	if e := wantKind(t, err, fetcher.ErrNetwork); !strings.Contains(e.Error(), "certificate") || e.Temporary() {
		t.Errorf("%q does not name the cause, or counts as temporary", e)
	}
}

// net/http would send the request again at once, below the gate.
func TestDeadConnectionCostsANewTurnAndNoError(t *testing.T) {
	policy := quick
	policy.Gap, policy.Retries = 100*time.Millisecond, -1
	site := ft.NewSite().Handle("/leek", ft.InTurn(ft.HangUp(), ft.Recipe("Leek soup")))
	page, err := newClient(t, fetcher.Config{Policy: policy}).Get(t.Context(), serve(t, site)+"/leek")
	if err != nil {
		t.Fatal(err)
	}
	if at := site.Log().Arrivals(); len(at) != 3 || at[2]-at[1] < policy.Gap || page.Hops[0].Attempts != 2 {
		t.Errorf("%d attempts, and the site saw\n%v", page.Hops[0].Attempts, site.Log())
	}
}

// With a second connection at hand, net/http may take it without seeing that the request was cancelled.
func TestDeadConnectionIsNotReplacedByASpareBelowTheGate(t *testing.T) {
	policy := quick
	policy.Retries = -1
	for round := range 20 {
		site := ft.NewSite().Handle("/leek", ft.InTurn(ft.HangUp(), ft.Recipe("Leek soup"))).Page("/spare", "<p>Spare</p>")
		url, base := serve(t, site), &http.Transport{}
		t.Cleanup(base.CloseIdleConnections)
		var unread [2]*http.Response // each holds a connection until it is read
		for i := range unread {
			resp, err := (&http.Client{Transport: base}).Get(url + "/spare")
			if err != nil {
				t.Fatal(err)
			}
			unread[i] = resp
		}
		for _, resp := range unread {
			_, _ = io.Copy(io.Discard, resp.Body)
			_ = resp.Body.Close()
		}
		page, err := newClient(t, fetcher.Config{Policy: policy, Base: base}).Get(t.Context(), url+"/leek")
		if err != nil {
			t.Fatal(err)
		}
		if seen := site.Log().Path("/leek"); len(seen) != 2 || page.Hops[0].Attempts != 2 {
			t.Fatalf("round %d: %d attempts, and the site saw\n%v", round, page.Hops[0].Attempts, seen)
		}
	}
}

func TestRefusedStreamIsNotResentBelowTheGate(t *testing.T) {
	var streams atomic.Int32
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) {
		_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
		frames := http2.NewFramer(conn, conn)
		for err := frames.WriteSettings(); err == nil; {
			var frame http2.Frame
			if frame, err = frames.ReadFrame(); err == nil && frame.Header().Type == http2.FrameHeaders {
				if id := frame.Header().StreamID; streams.Add(1) == 1 { // robots.txt: status 404, by its index in the static table
					err = frames.WriteHeaders(http2.HeadersFrameParam{StreamID: id, BlockFragment: []byte{0x8d}, EndHeaders: true, EndStream: true})
				} else {
					err = frames.WriteRawFrame(http2.FrameRSTStream, 0, id, binary.BigEndian.AppendUint32(nil, uint32(http2.ErrCodeRefusedStream)))
				}
			}
		}
	}}
	server.StartTLS()
	defer server.Close()
	client := newClient(t, fetcher.Config{Policy: quick, TLS: trusting(server)})
	defer client.Close()
	_, err := client.Get(t.Context(), server.URL)
	if e := wantKind(t, err, fetcher.ErrNetwork); e.Hops[0].Attempts != 3 || streams.Load() != 4 {
		t.Errorf("%d turns for the page, and the server saw %d streams in all", e.Hops[0].Attempts, streams.Load())
	}
}

func TestProxyIsUsedOnlyWhenChosen(t *testing.T) {
	proxy := ft.NewSite().Page("soup.example/leek", "<p>Soup")
	address, _ := url.Parse(serve(t, proxy))
	if _, err := newClient(t, fetcher.Config{Policy: quick, Proxy: address}).Get(t.Context(), "http://soup.example/leek"); err != nil {
		t.Fatal(err)
	}
	if got := proxy.Log().Host("soup.example").Paths(); !slices.Equal(got, []string{"/robots.txt", "/leek"}) {
		t.Errorf("the proxy saw %q", got)
	}
}

// The name is public for all that Fetch can tell; the caller's own dialer leads it to this test's server.
func TestR12_GuardJudgesTheConnectionsOfABase(t *testing.T) {
	site := ft.NewSite()
	address := strings.TrimPrefix(serve(t, site), "http://")
	base := &http.Transport{DialContext: func(_ context.Context, network, _ string) (net.Conn, error) { return net.Dial(network, address) }}
	_, err := newClient(t, fetcher.Config{Base: base}).Get(t.Context(), "http://soup.example/leek")
	if _ = wantKind(t, err, fetcher.ErrRefused); len(site.Log()) > 0 {
		t.Errorf("the site saw\n%v", site.Log())
	}
}

func TestIdleHTTP2ConnectionsStayUnderTheCap(t *testing.T) {
	var open sync.WaitGroup
	var closed atomic.Int32
	var client *fetcher.Client
	const servers, limit = 12, 4
	for range servers {
		server := httptest.NewUnstartedServer(ft.HTML("<p>Soup"))
		server.EnableHTTP2 = true
		open.Add(1)
		gone := sync.OnceFunc(func() { closed.Add(1); open.Done() })
		server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				gone()
			}
		}
		server.StartTLS()
		t.Cleanup(server.Close)
		if client == nil {
			client = newClient(t, fetcher.Config{Policy: quick, MaxConns: limit, TLS: trusting(server)})
		}
		if _, err := client.Get(t.Context(), server.URL); err != nil {
			t.Fatal(err)
		}
	}
	for deadline := time.Now().Add(10 * time.Second); closed.Load() < servers-limit; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d connections are open", servers-closed.Load())
		}
	}
	_ = client.Close()
	open.Wait()
}
