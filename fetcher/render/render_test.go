package render_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
)

func TestV8_ShellsAreRendered(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	cases := together{T: t}
	defer cases.Wait()
	for name, shell := range shells {
		host := strings.ToLower(name) + ".example"
		into := fmt.Sprintf(`document.querySelector(%q)`, shell.selector)
		if name == "Lit" {
			into += `.attachShadow({mode: "open"})`
		}
		r.site.Page(host+"/", shell.html).
			Handle(host+"/site.json", fetchertest.File("application/json", `{"at": "Café, `+place+`"}`)).
			Handle(host+"/app.js", script(`fetch("/site.json").then(r => r.json()).then(s => { `+into+`.innerHTML = "<p>" + s.at })`))
		cases.run(name, func(t *testing.T) {
			page := rig{t, r.site, r.renderer}.shows("http://"+host+"/", "Café, "+place)
			if !page.Rendered || page.Incomplete != nil || page.URL != "http://"+host+"/" {
				t.Errorf("rendered %v, incomplete %v, URL %s", page.Rendered, page.Incomplete, page.URL)
			}
		})
	}
}

func TestV8_NoBrowserFailsOnlyThePageThatNeedsOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chromium.exe") // the extension is for Windows
	if _, err := render.New(newRig(t, render.Config{}).renderer, render.Config{Path: path}); !errors.Is(err, render.ErrNoBrowser) {
		t.Errorf("New with a wrong Path: err = %v", err)
	}
	// Hiding the system's browser is not possible, so this one is uninstalled after New.
	if err := os.WriteFile(path, nil, 0o700); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, render.Config{Path: path})
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	r.app("", "", show)
	r.site.Page("/contact", appPage("")+place).Handle("/guarded", fetchertest.BotCheck(200))

	_, err := r.renderer.Fetch(t.Context(), fetcher.Request{URL: home})
	if !errors.Is(err, render.ErrNoBrowser) || !errors.Is(err, fetcher.ErrUnavailable) {
		t.Errorf("a shell: err = %v", err)
	}
	if r.shows(home+"contact", place).Rendered {
		t.Error("a finished page was rendered")
	}
	if _, err := r.fetch(home + "guarded"); !errors.Is(err, fetcher.ErrChallenge) {
		t.Errorf("a bot check: err = %v", err)
	}
	if _, err := r.renderer.Fetch(t.Context(), fetcher.Request{URL: home, Types: []string{"text/html"}}); err != nil {
		t.Errorf("a request that names its types: %v", err)
	}
}

func TestWhatAppsDo(t *testing.T) {
	t.Parallel()
	shared := newRig(t, render.Config{MaxTabs: 8})
	cases := together{T: t}
	defer cases.Wait()
	shared.site.
		Handle("cdn.example/lib", fetchertest.Redirect("/lib@2/index.js")).
		Handle("cdn.example/lib@2/index.js", fetchertest.HTML(`import "./part.js"`, "Content-Type", "text/javascript", "Access-Control-Allow-Origin", "*")).
		Handle("cdn.example/lib@2/part.js", fetchertest.HTML(show, "Content-Type", "text/javascript", "Access-Control-Allow-Origin", "*")).
		Handle("api.example/closed", fetchertest.File("application/json", "{}")).
		Handle("api.example/open", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Site") == "7" {
				w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
			}
		})).
		Handle("/hours", fetchertest.Slow(time.Second, fetchertest.File("text/plain", "Open daily"))).
		Handle("/worker.js", script(`fetch("/hours").then(() => postMessage(1))`))

	for i, tc := range []struct{ name, js, want string }{
		{"waits for a timer", `setTimeout(show, 1500)`, ""},
		{"waits for a style sheet", `document.head.append(Object.assign(document.createElement("link"), {rel: "stylesheet", crossOrigin: "", href: "//cdn.example/a.css", onload: show}))`, ""},
		{"imports through a redirect", `import("//cdn.example/lib")`, ""},
		{"sends its own header to another origin", `fetch("//api.example/open", {headers: {"X-Site": "7"}}).then(show)`, ""},
		{"cannot read an origin that does not allow it", `fetch("//api.example/closed").catch(show)`, ""},
		{"sees a 404", `fetch("/none").then(r => r.status == 404 && show())`, ""},
		{"uses a worker", `new Worker("/worker.js").onmessage = show`, ""},
		{"opens dialogs", `alert("Hello"); confirm("Are you 21?"); show()`, ""},
		{"uses storage and history", `localStorage.a = document.cookie = "a=1"; history.pushState({}, "", "/en"); show()`, ""},
		{"tries to leave", `location.href = "/elsewhere"; setTimeout(show, 300)`, ""},
		{"changes built-in objects", `Object.defineProperty(Element.prototype, "outerHTML", {get() { throw 1 }}); show()`, ""},
		{"gets its hours late", `show(); fetch("/hours").then(r => r.text()).then(h => root.append(h))`, "Open daily"},
		{"gets its address after much text", `root.append("a word ".repeat(150)); (async () => { for (const p of "abcde") await fetch("/hours?" + p); show() })()`, ""},
		{"wipes itself", `show(); fetch("/hours").then(() => root.innerHTML = "Something went wrong")`, ""},
	} {
		cases.run(tc.name, func(t *testing.T) {
			r, host := rig{t, shared.site, shared.renderer}, fmt.Sprintf("app%d.example", i)
			r.app(host, "", "function show() {"+show+"}"+tc.js)
			r.shows("https://"+host+"/", place, tc.want)
		})
	}
}

func TestSitesAreKeptApart(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.app("", "", `root.append("found [" + document.cookie + (localStorage.seen ?? "") + "]");
		document.cookie = "seen=1; domain=builder.example"; localStorage.seen = 1; fetch("/data").then(() => {`+show+`})`)
	r.site.Handle("/data", fetchertest.HTML("{}", "Set-Cookie", "id=1"))
	for _, host := range []string{"a", "b", "a"} {
		r.shows("https://"+host+".builder.example/", "found []", place)
	}
	for _, hit := range r.site.Log() {
		if hit.Header.Get("Cookie") != "" {
			t.Errorf("%v got a cookie", hit.URL)
		}
	}
}

func TestRenderStopsWhenTheContentAppears(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.site.Handle("/poll/*", fetchertest.Slow(500*time.Millisecond, fetchertest.HTML("")))
	r.app("", "", show+`(async () => { for (let i = 0; ; i++) await fetch("/poll/" + i).catch(() => new Promise(go => setTimeout(go, 20))) })()`)
	if page := r.shows(home, place); page.Incomplete != nil {
		t.Errorf("incomplete: %v", page.Incomplete)
	}
	if log := r.site.Log(); len(log) > 20 {
		t.Errorf("the page was let go on:\n%v", log)
	}
}

func TestWhatAPageCanDoWithoutDoesNotHoldItUp(t *testing.T) {
	t.Parallel()
	shared := newRig(t, render.Config{MaxTabs: 8})
	cases := together{T: t}
	defer cases.Wait()
	shared.site.Handle("/extra/*", fetchertest.Slow(time.Second, script(""))).Page("/poll", "").Page("/data", "")
	for i, tc := range []struct {
		name, after, js string
		want            string
		incomplete      error
		most            int // requests
	}{
		{"more scripts than the budget", numbered(60, `<script async src="/extra/%d.js"></script>`), thenShow, place, nil, 30},
		{"polls queued before the data", "", `for (let i = 0; i < 60; i++) fetch("/poll?" + i)` + thenShow, place, nil, 25},
		{"polling and no address", "", `root.append("a word ".repeat(10)); let n = 0; setInterval(() => fetch("/poll?" + n++), 50)`, "a word", render.ErrCutShort, 25},
		{"a timer behind a footer", footer, `setTimeout(() => {` + show + `}, 3000)`, place, nil, 3},
		{"an endless loop", footer, `for (;;);`, "Heron", render.ErrCutShort, 3},
	} {
		cases.run(tc.name, func(t *testing.T) {
			r, host := rig{t, shared.site, shared.renderer}, fmt.Sprintf("app%d.example", i)
			r.site.Page(host+"/", appPage("")+tc.after).Handle(host+"/app.js", script(tc.js))
			page := r.shows("https://"+host+"/", tc.want)
			timedOut := strings.Contains(fmt.Sprint(page.Incomplete), "after")
			if log := r.site.Log().Host(host); !errors.Is(page.Incomplete, tc.incomplete) || timedOut || len(log) > tc.most {
				t.Errorf("incomplete: %v\n%v", page.Incomplete, log)
			}
		})
	}
}

func numbered(n int, format string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func TestBudgets(t *testing.T) {
	t.Parallel()
	t.Run("requests", func(t *testing.T) {
		t.Parallel()
		r := newRig(t, render.Config{MaxRequests: 3})
		r.app("", "", `root.append("a word ".repeat(10)); for (const p of "abcde") fetch("/" + p)`)
		if page := r.shows(home, "a word"); !errors.Is(page.Incomplete, render.ErrCutShort) {
			t.Errorf("incomplete: %v", page.Incomplete)
		}
		r.saw("/", "/app.js", "/a", "/b")
	})
	t.Run("time", func(t *testing.T) {
		t.Parallel()
		r := newRig(t, render.Config{Timeout: 2 * time.Second})
		r.app("", "", `for (;;);`)
		if page := r.shows(home); !errors.Is(page.Incomplete, render.ErrCutShort) {
			t.Errorf("incomplete: %v", page.Incomplete)
		}
	})
	t.Run("flood", func(t *testing.T) {
		t.Parallel()
		r := newRig(t, render.Config{MaxRequests: 2})
		r.app("", "", `for (;;) try { const x = new XMLHttpRequest(); x.open("POST", "/", false); x.send("x".repeat(1e5)) } catch {}`)
		if page := r.shows(home); !strings.Contains(fmt.Sprint(page.Incomplete), "without end") {
			t.Errorf("incomplete: %v", page.Incomplete)
		}
	})
	t.Run("size", func(t *testing.T) {
		t.Parallel()
		r := newRig(t, render.Config{})
		r.app("", "", `root.hidden = true; root.append("x".repeat(11 << 20))`)
		if _, err := r.fetch(home); !errors.Is(err, fetcher.ErrRefused) {
			t.Errorf("err = %v", err)
		}
	})
}

func TestAnEmptyPageSaysWhy(t *testing.T) {
	t.Parallel()
	shared := newRig(t, render.Config{MaxTabs: 8})
	cases := together{T: t}
	defer cases.Wait()
	for i, tc := range []struct {
		name            string
		script          http.Handler
		err, incomplete error
	}{
		{"bot check", fetchertest.BotCheck(403), fetcher.ErrChallenge, nil},
		{"down", fetchertest.Status(500), fetcher.ErrHTTP, nil},
		{"busy for longer than a render", fetchertest.Status(429, "Retry-After", "600"), fetcher.ErrRateLimited, nil},
		{"missing", fetchertest.Status(404), nil, fetcher.ErrHTTP},
		{"sign-in form", script(`root.innerHTML = "<h1>Sign in</h1><input type=password>"`), fetcher.ErrLogin, nil},
	} {
		cases.run(tc.name, func(t *testing.T) {
			r, host := rig{t, shared.site, shared.renderer}, fmt.Sprintf("app%d.example", i)
			r.site.Page(host+"/", appPage("")).Handle(host+"/app.js", tc.script)
			page, err := r.fetch("https://" + host + "/")
			if !errors.Is(err, tc.err) || err == nil && !errors.Is(page.Incomplete, tc.incomplete) {
				t.Errorf("got %+v, %v", page, err)
			}
		})
	}
}

func TestCancelAndClose(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{MaxTabs: 1})
	r.app("", "", show)
	r.shows(home, place)
	stalled := func(host string, then func()) string {
		r.site.Handle(host+"/app.js", http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
			go then()
			<-req.Context().Done()
		}))
		return "https://" + host + "/"
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := r.renderer.Fetch(ctx, fetcher.Request{URL: stalled("a.example", cancel)})
	if !errors.Is(err, context.Canceled) || !errors.Is(err, fetcher.ErrUnavailable) {
		t.Errorf("cancelled: err = %v", err)
	}
	r.shows(home, place) // the one tab is free again

	for _, url := range []string{stalled("b.example", func() { r.renderer.Close() }), home} {
		if _, err := r.fetch(url); !errors.Is(err, fetcher.ErrUnavailable) || !strings.Contains(err.Error(), "closed") {
			t.Errorf("%s after Close: err = %v", url, err)
		}
	}
}

func TestNewRejectsABadConfig(t *testing.T) {
	next := newRig(t, render.Config{}).renderer
	for _, config := range []render.Config{{Timeout: -1}, {MaxTabs: -1}, {MaxRequests: -1}, {Trackers: []string{"https://stats.example"}}} {
		if _, err := render.New(next, config); err == nil {
			t.Errorf("New(%+v) succeeded", config)
		}
	}
}
