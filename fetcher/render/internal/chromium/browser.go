// Package chromium runs a browser that has no network of its own. Each request
// that a page makes is handed to the caller, to be answered or refused.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
)

var (
	// ErrNotFound reports that there is no browser to start.
	ErrNotFound = errors.New("there is no browser")
	// ErrGone reports that the browser has crashed, hung or been closed.
	ErrGone = errors.New("the browser stopped")
)

// patience is how long the browser may take to start, or to open a tab.
const patience = 45 * time.Second

// sealed are the flags that leave the browser without a network. Pausing its
// requests is not enough: sockets, preconnects and WebRTC are never paused.
var sealed = []chromedp.ExecAllocatorOption{
	chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), // addresses too
	chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
	chromedp.Flag("no-proxy-server", true),
}

// quiet are the flags for a browser that nobody looks at.
var quiet = []chromedp.ExecAllocatorOption{
	chromedp.DisableGPU,
	chromedp.WindowSize(1280, 2000), // tall, for pages that draw only what is in view
	chromedp.Flag("disable-popup-blocking", false),
	chromedp.Flag("disable-component-update", true),
	chromedp.Flag("disable-component-extensions-with-background-pages", true),
	chromedp.Flag("blink-settings", "imagesEnabled=false"),
	chromedp.Flag("js-flags", "--max-old-space-size=512"),
}

// unwanted are the features that are switched off. Some would use the local
// network (casting, WebRTC's multicast names); the rest cost time or change URLs.
const unwanted = "MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns,HttpsUpgrades,Translate,OptimizationHints," +
	"Prerender2,BackForwardCache,SpareRendererForSitePerProcess"

// A Browser is one running browser. It is safe for concurrent use.
type Browser struct {
	ctx    context.Context // ends when the browser does
	kill   func()          // returns when its processes and profile are gone
	socket string

	mu   sync.Mutex
	tabs map[cdp.FrameID]func(*Request)
}

// Start starts the browser at path, or the system's if path is empty. The
// context bounds only the start. The browser is driven through a pipe, so it
// opens no port, and it exits when this process does, however that ends.
func Start(ctx context.Context, path string) (*Browser, error) { return start(ctx, path, sealed) }

func start(ctx context.Context, path string, extra []chromedp.ExecAllocatorOption) (*Browser, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-features", unwanted), chromedp.StartTimeout(patience))
	options = append(append(options, quiet...), extra...)
	if path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	life, end := context.WithCancel(context.Background())
	allocator, release := chromedp.NewExecAllocator(life, options...)
	first, _ := chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	b := &Browser{ctx: first, kill: func() { end(); release() }, tabs: map[cdp.FrameID]func(*Request){}}

	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("it did not answer in time"))
	defer cancel()
	abort := context.AfterFunc(ctx, end)
	err := b.intercept()
	if !abort() {
		err = context.Cause(ctx)
	}
	if err == nil {
		return b, nil
	}
	b.Close()
	if errors.Is(err, exec.ErrNotFound) || path != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	return nil, fmt.Errorf("the browser did not start: %w", err)
}

// intercept starts the process and pauses its requests. It asks the browser and
// not a tab, which would miss those of other frames, pop-ups and workers.
func (b *Browser) intercept() error {
	if _, err := chromedp.Targets(b.ctx); err != nil {
		return err
	}
	b.socket = b.findSocket()
	paused := chromedp.BrowserEvents(b.ctx, fetch.RequestPaused)
	go func() {
		for event, err := range paused {
			if err == nil {
				b.route(newRequest(b, &event))
			}
		}
	}()
	_, err := chromedp.CallBrowser(b.ctx, fetch.Enable, fetch.EnableParams{})
	return err
}

func (b *Browser) route(r *Request) {
	b.mu.Lock()
	handle := b.tabs[r.frame]
	b.mu.Unlock()
	if handle == nil {
		r.Refuse() // a frame's, a pop-up's, a service worker's or the browser's own
		return
	}
	handle(r)
}

// Alive reports whether the browser still runs.
func (b *Browser) Alive() bool {
	select {
	case <-b.ctx.Done():
	case <-chromedp.FromContext(b.ctx).Browser.LostConnection:
	default:
		return true
	}
	return false
}

// Close ends the browser, and returns when its processes and files are gone.
func (b *Browser) Close() {
	b.kill()
	if b.socket != "" {
		dir := filepath.Dir(b.socket)
		for _, name := range []string{b.socket, filepath.Join(dir, "SingletonCookie"), dir} {
			_ = os.Remove(name)
		}
	}
}

// findSocket returns the path of the socket that Chromium keeps outside its
// profile, and leaves behind unless it exits in good order. It may have none.
func (b *Browser) findSocket() string {
	command, _ := chromedp.CallBrowser(b.ctx, browser.GetBrowserCommandLine, cdp.Empty{})
	for _, arg := range command.Arguments {
		if profile, ok := strings.CutPrefix(arg, "--user-data-dir="); ok {
			socket, _ := os.Readlink(filepath.Join(profile, "SingletonSocket"))
			return socket
		}
	}
	return ""
}
