package render_test

import (
	"slices"
	"testing"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
)

// thenShow ends a script by fetching /data, so that all it asked for earlier has been judged.
const thenShow = `;fetch("/data").finally(() => {` + show + `})`

func TestV1_TheBrowsersRequestsCarryThePlainName(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.app("", "", `fetch("/data", {headers: {Authorization: "Bearer a", "X-HTTP-Method-Override": "DELETE"}}).finally(() => {`+show+`})`)
	r.shows(home, place)
	r.saw("/", "/app.js", "/data")
	for i, hit := range r.site.Log() {
		want := "TestBot/0.1 (+https://bot.example/)"
		if i < 2 {
			want = "Mozilla/5.0 (compatible; TestBot/0.1; +https://bot.example/)"
		}
		if got := hit.Header.Get("User-Agent"); got != want {
			t.Errorf("%v: User-Agent %q", hit.URL, got)
		}
		for name := range hit.Header {
			if !slices.Contains([]string{"User-Agent", "Accept", "Accept-Encoding"}, name) {
				t.Errorf("%v: header %s", hit.URL, name)
			}
		}
	}
}

func TestV6_NoImagesStylesFontsOrDownloads(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.site.Handle("/hero", fetchertest.Redirect("/hero.jpg"))
	r.app("", `<link rel="stylesheet" href="/theme"><link rel="icon" href="/icon"><link rel="manifest" href="/manifest">
		<link rel="preload" as="font" href="/font"><link rel="prefetch" href="/next.js"><style>@import "/more"; html { background: url(/paper) }</style>`,
		`root.innerHTML = '<img src="/photo"><video autoplay muted src="/tour"></video><object data="/menu"></object><a download href="/file"></a>';
		root.querySelector("a").click(); fetch("/menu.PDF"); fetch("/logo.svg"); fetch("/hero")`+thenShow)
	r.shows(home, place)
	r.saw("/", "/app.js", "/hero", "/data")
}

func TestV7_OnlyGETsAndNoOtherPage(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.app("", `<script src="/cdn-cgi/challenge-platform/main.js"></script><script src="https://www.google.com/recaptcha/api.js"></script>`,
		`for (const method of ["POST", "PUT", "DELETE", "HEAD", "OPTIONS"]) fetch("/" + method, {method});
		fetch("//api.example/", {method: "PUT"}); fetch("/login?guest=1");
		navigator.sendBeacon("/beacon"); new EventSource("/events"); window.open("/pop-up");
		navigator.serviceWorker.register("/offline.js");
		root.innerHTML = '<iframe src="/frame"></iframe><form action="/search"></form><form method="POST" action="/book"></form>';
		for (const form of document.forms) form.submit()`+thenShow)
	r.shows(home, place)
	r.saw("/", "/app.js", "/data")
}

func TestV7_ABotCheckEndsTheRequestsToItsHost(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.site.Handle("api.example/*", fetchertest.BotCheck(403))
	r.app("", "", `Promise.allSettled([fetch("//api.example/1"), fetch("//api.example/2")]).then(() => {`+show+`})`)
	r.shows(home, place)
	r.saw("/", "/app.js", "api.example/1")
}

func TestV9_NothingGoesToTrackers(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{Trackers: []string{"*.stats.example"}})
	r.site.Handle("/tags", fetchertest.Redirect("https://www.google-analytics.com/a.js")).Handle("cdn.example/lib.js", script(""))
	r.app("", `<script src="https://www.googletagmanager.com/a.js"></script><script src="/js/matomo.js"></script>
		<script src="/tags"></script><script src="//eu.stats.example/s.js"></script><script src="//cdn.example/lib.js"></script>`,
		`fetch("/g/collect?v=2")`+thenShow)
	r.shows(home, place)
	r.saw("/", "/tags", "cdn.example/lib.js", "/app.js", "/data")
	if hits := r.site.Log().Path("/robots.txt"); len(hits) != 2 {
		t.Errorf("a tracker was asked for its robots.txt:\n%v", hits)
	}
}

func TestV10_V11_RobotsPaceAndCacheHoldForTheBrowser(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.site.Robots("User-agent: *\nDisallow: /private/\n").Handle("/lib/*", script("")).Page("/data", "")
	r.app("", `<script src="/lib/a.js"></script><script src="/lib/b.js"></script><script src="/private/c.js"></script>
		<script src="//cdn.example/lib/d.js"></script><script src="//cdn.example/private/e.js"></script>`, thenShow)
	for range 2 {
		r.shows(home, place)
		r.saw("/", "/lib/a.js", "/lib/b.js", "cdn.example/lib/d.js", "/app.js", "/data")
	}
	log := r.site.Log()
	if log.MinGap() < gap || log.Host("cdn.example")[0].URL.Path != "/robots.txt" {
		t.Errorf("the shortest gap is %v in\n%v", log.MinGap(), log)
	}
}

// The site is in memory and would answer for any host, so its log shows what the guard let through.
func TestV10_TheAddressGuardHoldsForTheBrowser(t *testing.T) {
	t.Parallel()
	r := newRig(t, render.Config{})
	r.site.Handle("/hop", fetchertest.Redirect("http://127.0.0.1/a"))
	r.app("", "", `Promise.allSettled([fetch("http://127.0.0.1/b"), fetch("/hop")]).then(() => {`+show+`})`)
	r.shows("http://diner.example/", place)
	r.saw("/", "/app.js", "/hop")
}
