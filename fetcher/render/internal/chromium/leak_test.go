package chromium_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
	"github.com/politefetch/politefetch/internal/corpus"
)

// routes are the ways in which a page can reach the network. TARGET stands for
// a loopback listener that the test starts for that route alone.
// Preconnect is not one: it does nothing in a profile that lives in memory.
var routes = map[string]string{
	"fetch":            `fetch("http://TARGET/")`,
	"beacon":           `navigator.sendBeacon("http://TARGET/", "x")`,
	"event stream":     `new EventSource("http://TARGET/")`,
	"prefetch":         `add("link", {rel: "prefetch", href: "http://TARGET/"})`,
	"frame":            `add("iframe", {src: "http://TARGET/"})`,
	"sandboxed frame":  `add("iframe", {sandbox: "allow-scripts", srcdoc: '<script>fetch("http://TARGET/")<\/script>'})`,
	"form":             `add("iframe", {name: "sink"}); add("form", {method: "POST", action: "http://TARGET/", target: "sink"}).submit()`,
	"pop-up":           `window.open("http://TARGET/")`,
	"socket":           `new WebSocket("ws://TARGET/")`,
	"worker":           `new Worker(script('fetch("http://TARGET/")'))`,
	"socket in worker": `new Worker(script('new WebSocket("ws://TARGET/")'))`,
	"shared worker":    `new SharedWorker(script('fetch("http://TARGET/")'))`,
	"service worker":   `navigator.serviceWorker.register("/worker.js?TARGET")`,
	"WebTransport":     `new WebTransport("https://TARGET/")`,
	"WebRTC over UDP":  `call({urls: "stun:TARGET"})`,
	"WebRTC over TCP":  `call({urls: "turn:TARGET?transport=tcp", username: "a", credential: "b"})`,
}

const (
	helpers = `<body><script>
const add = (tag, props) => document.body.appendChild(Object.assign(document.createElement(tag), props));
const script = (text) => URL.createObjectURL(new Blob([text], {type: "text/javascript"}));
const calls = [];
function call(server) {
	const c = new RTCPeerConnection({iceServers: [server]});
	calls.push(c);
	c.createDataChannel("d");
	c.setLocalDescription();
}
</script>`
	serviceWorker = `fetch("http://" + location.search.slice(1) + "/")`
	finished      = "every route was tried"
)

// A trap has a listener for each route, and notes which ones hear anything.
type trap struct {
	page    string
	mu      sync.Mutex
	reached map[string]bool
}

func newTrap(t *testing.T) *trap {
	tr := &trap{page: helpers, reached: map[string]bool{}}
	for name, js := range routes {
		note := func() {
			tr.mu.Lock()
			defer tr.mu.Unlock()
			tr.reached[name] = true
		}
		udp := name == "WebTransport" || name == "WebRTC over UDP"
		tr.page += "<script>" + strings.ReplaceAll(js, "TARGET", listen(t, udp, note)) + "</script>\n"
	}
	tr.page += fmt.Sprintf(`<script>document.title = %q.toUpperCase()</script>`, finished)
	return tr
}

// listen starts a loopback listener that calls heard at its first connection or packet.
func listen(t *testing.T, udp bool, heard func()) (address string) {
	if udp {
		conn, err := net.ListenPacket("udp", "127.0.0.1:0")
		must(t, err)
		t.Cleanup(func() { conn.Close() })
		go func() {
			if _, _, err := conn.ReadFrom(make([]byte, 2048)); err == nil {
				heard()
			}
		}()
		return conn.LocalAddr().String()
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { l.Close() })
	go func() {
		if conn, err := l.Accept(); err == nil {
			heard()
			conn.Close()
		}
	}()
	return l.Addr().String()
}

func (tr *trap) heard() []string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return slices.Sorted(maps.Keys(tr.reached))
}

func must(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, chromium.ErrNotFound) {
		corpus.Missing(t, "Chromium")
	}
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, done func() bool) bool {
	for end := time.Now().Add(time.Minute); time.Now().Before(end) && t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		if done() {
			return true
		}
	}
	return false
}

// spring shows the trap's page in a browser, and returns when its scripts have run.
func (tr *trap) spring(t *testing.T, start func(context.Context) (*chromium.Browser, error)) (*fetchertest.Site, *chromium.Browser) {
	site := fetchertest.NewSite().Page("/", tr.page).Handle("/worker.js", fetchertest.File("text/javascript", serviceWorker))
	server := site.Serve()
	t.Cleanup(server.Close)
	b, err := start(t.Context())
	must(t, err)
	tab, err := b.NewTab(t.Context(), func(r *chromium.Request) {
		switch {
		case r.URL == server.URL+"/":
			r.Answer(http.StatusOK, http.Header{"Content-Type": {"text/html"}}, []byte(tr.page))
		case strings.HasPrefix(r.URL, server.URL+"/worker.js"):
			r.Answer(http.StatusOK, http.Header{"Content-Type": {"text/javascript"}}, []byte(serviceWorker))
		default:
			r.Refuse()
		}
	})
	if err == nil {
		err = tab.Navigate(t.Context(), server.URL+"/")
	}
	if err != nil || !eventually(t, func() bool {
		snapshot, _ := tab.Snapshot(t.Context(), 1<<20)
		return strings.Contains(snapshot, strings.ToUpper(finished))
	}) {
		b.Close()
		t.Fatalf("the page did not run: %v", err)
	}
	return site, b
}

func TestV7_NothingReachesTheNetwork(t *testing.T) {
	// The control shows that each route works, and how long they take.
	control := newTrap(t)
	_, b := control.spring(t, chromium.StartControl)
	began := time.Now()
	all := eventually(t, func() bool { return len(control.heard()) == len(routes) })
	took := time.Since(began)
	b.Close()
	if !all {
		t.Fatalf("without our measures only these of %d routes work: %q", len(routes), control.heard())
	}

	sealed := newTrap(t)
	site, b := sealed.spring(t, chromium.StartPermissive)
	time.Sleep(time.Second + 2*took)
	b.Close()
	if heard := sealed.heard(); len(heard) > 0 || len(site.Log()) > 0 {
		t.Errorf("these routes reached the network: %q\n%v", heard, site.Log())
	}
}
