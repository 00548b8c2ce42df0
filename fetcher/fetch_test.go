package fetcher_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

func TestNewSaysWhatIsWrong(t *testing.T) {
	for want, change := range map[string]func(*fetcher.Config){
		"needs a name":       func(c *fetcher.Config) { c.Identity.Name = "" },
		"only letters":       func(c *fetcher.Config) { c.Identity.Name = "Bot/1.0" },
		"version":            func(c *fetcher.Config) { c.Identity.Version = "1\r\nCookie: x" },
		"Identity.InfoURL":   func(c *fetcher.Config) { c.Identity.InfoURL = "pantry.example/bot" },
		"percent-encode":     func(c *fetcher.Config) { c.Identity.InfoURL += ") Googlebot (" },
		"negative":           func(c *fetcher.Config) { c.Policy.Gap = -1 },
		"needs a KeepFor":    func(c *fetcher.Config) { c.Policy.Forget = true },
		"MaxBytes":           func(c *fetcher.Config) { c.Policy.MaxBytes = 1 << 62 },
		"name each host":     func(c *fetcher.Config) { c.Policy.Hosts = []string{"*.soup.example"} },
		"host or host:port":  func(c *fetcher.Config) { c.Policy.Hosts = []string{"soup.example", ""} },
		"would have no effe": func(c *fetcher.Config) { c.Base, c.Proxy = ft.NewSite(), &url.URL{} },
	} {
		cfg := fetcher.Config{Identity: pantryBot}
		change(&cfg)
		if _, err := fetcher.New(cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want one with %q", err, want)
		}
	}
}

func TestZeroPolicyIsTheSafeOne(t *testing.T) {
	inWorld(t, fetcher.Policy{}, func(w world) {
		w.Handle("tart.example/robots.txt", ft.File("text/plain", "User-agent: *\nCrawl-delay: 5000"))
		w.reads(soup)
		w.reads(soup) // no cache headers, so no reuse
		w.reads(tart)
		w.sawAt(0, 1, 2, 2, 5002)
	})
}

func TestSiteThatAddsTrackingToItsOwnURL(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery == "" {
				http.Redirect(rw, r, "/leek?utm_source=direct", http.StatusFound)
				return
			}
			ft.Recipe("Leek soup").ServeHTTP(rw, r)
		}))
		w.reads(soup)
		w.reads(soup + "?utm_source=mail")
		w.saw("/robots.txt", "/leek", "/leek?utm_source=direct")
	})
}

func TestRetryAfterOnARedirectDelaysTheNextHop(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Status(302, "Location", "/bean", "Retry-After", "9"))
		w.reads(soup)
		w.sawAt(0, 2, 11)
	})
}

func TestCredentialsStayOnTheirOrigin(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Redirect(stew)).Handle("/bean", ft.Redirect(tart))
		header := http.Header{"X-Api-Key": {"secret"}, "Accept-Language": {"de"}}
		if _, err := w.client.Fetch(w.Context(), fetcher.Request{URL: "https://me:pw@soup.example/leek", Header: header}); err != nil {
			w.Fatal(err)
		}
		for _, hit := range w.Log() {
			page := hit.URL.Path != "/robots.txt"
			if (hit.Header.Get("X-Api-Key") != "") != (page && hit.Host == "soup.example") ||
				(hit.Header.Get("Accept-Language") != "") != page || hit.Header.Get("Authorization") != "" {
				w.Errorf("%v came with %v", hit.URL, hit.Header)
			}
		}
	})
}

func TestRequestsThatAreRefusedUnsent(t *testing.T) {
	policy := fetcher.Policy{Hosts: []string{"WWW.soup.example", "tart.example:8443"}}
	for name, req := range map[string]fetcher.Request{
		"POST":             {URL: soup, Method: http.MethodPost},
		"host not enabled": {URL: "https://cake.example/"},
		"port not enabled": {URL: tart},
		"narrowed":         {URL: soup, Allow: func(*url.URL) bool { return false }},
		"header injection": {URL: soup, ETag: "x\r\nCookie: y"},
		"no link":          {URL: "leek soup, please"},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, policy, func(w world) {
				_, err := w.client.Fetch(w.Context(), req)
				_ = wantKind(w.T, err, fetcher.ErrRefused)
				w.saw()
				w.readsAll(soup, "https://tart.example:8443/")
			})
		})
	}
}

func TestConditionalRequest(t *testing.T) {
	inWorld(t, fetcher.Indexing(), func(w world) {
		w.Handle("/leek", http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			rw.Header().Set("ETag", `"2"`)
			http.ServeContent(rw, r, "leek.html", time.Time{}, strings.NewReader("<p>Leek soup</p>"))
		}))
		for _, c := range []struct {
			etag   string
			status int
		}{{`"2"`, 304}, {`"1"`, 200}, {`"2"`, 304}, {"", 200}} {
			page, err := w.client.Fetch(w.Context(), fetcher.Request{URL: soup, ETag: c.etag})
			if err != nil || page.Status != c.status || (len(page.Body) == 0) != (c.status == 304) {
				w.Errorf("ETag %s: %+v, %v; want status %d", c.etag, page, err, c.status)
			}
		}
	})
}

func TestWhatAPagePermits(t *testing.T) {
	setUp := func(w world) {
		w.Robots("User-agent: *\nContent-Signal: ai-train=no")
		w.Handle("tart.example/robots.txt", ft.File("text/plain", "User-agent: *\nContent-Signal: search=no"))
		w.Handle("/leek", ft.HTML(`<meta name=PantryBot content=noindex><p>Soup`, "X-Robots-Tag", "max-snippet:20"))
		w.Page("/bean", `<script type="application/ld+json">{"@type":"Recipe","isAccessibleForFree":false}</script>`)
	}
	inWorld(t, fetcher.OnDemand(), func(w world) {
		setUp(w)
		w.readsAll(stew, tart)
		if p := w.reads(soup).Permits(); !p.NoAITrain || !p.NoIndex || p.MaxSnippet != 20 || p.NoFollow {
			w.Errorf("Permits() = %+v", p)
		}
	})
	inWorld(t, fetcher.Indexing(), func(w world) {
		setUp(w)
		if e := w.fails(soup, fetcher.ErrDisallowed); e.Page == nil {
			w.Error("a noindex page's links may be followed, but there is no Page")
		}
		w.fails(stew, fetcher.ErrLogin)
		w.fails(tart, fetcher.ErrDisallowed)
		w.saw("/robots.txt", "/leek", "/bean", "/robots.txt")
	})
}

func TestI13_SetHostHoldsAtOnce(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		set := func(s hostlimit.Setting) {
			if err := w.client.SetHost(w.Context(), "WWW.Soup.example", s); err != nil {
				w.Fatal(err)
			}
		}
		w.reads(soup)
		waiting := w.start(w.Context(), fetcher.Request{URL: stew})
		w.takes(0, func() {
			set(hostlimit.Setting{Off: true})
			_ = wantKind(w.T, waiting(), fetcher.ErrRefused)
			w.fails(soup, fetcher.ErrRefused) // though it is in the cache
		})
		set(hostlimit.Setting{})
		waiting = w.start(w.Context(), fetcher.Request{URL: stew})
		set(hostlimit.Setting{Gap: 30 * time.Second})
		if err := waiting(); err != nil {
			w.Fatal(err)
		}
		w.sawAt(0, 2, 32)
	})
}

func TestNewRuleHoldsForARequestInTheQueue(t *testing.T) {
	inWorld(t, fetcher.Indexing(), func(w world) {
		w.reads(soup)
		w.Robots("User-agent: *\nDisallow: /bean")
		time.Sleep(time.Millisecond)
		batch := w.start(w.Context(), fetcher.Request{URL: stew, Batch: true})
		if _, err := w.client.Fetch(w.Context(), fetcher.Request{URL: soup, RobotsSince: time.Now()}); err != nil {
			w.Fatal(err)
		}
		_ = wantKind(w.T, batch(), fetcher.ErrDisallowed)
		w.saw("/robots.txt", "/leek", "/robots.txt", "/leek")
		w.sawAt(0, 1, 2, 3)
	})
}

func TestPersonIsNotStuckBehindABatchsDownload(t *testing.T) {
	inWorld(t, fetcher.SiteVisit(), func(w world) {
		w.reads(soup)
		var batch []func() error
		for _, path := range []string{"1", "2", "3"} {
			batch = append(batch, w.start(w.Context(), fetcher.Request{URL: "https://soup.example/" + path, Batch: true}))
		}
		w.takes(time.Second, func() { w.reads("https://soup.example/3") })
		for _, done := range batch {
			if err := done(); err != nil {
				w.Error(err)
			}
		}
		w.saw("/robots.txt", "/leek", "/3", "/1", "/2")
	})
}

func TestCloseEndsWaitingAndLaterFetches(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.reads(soup)
		waiting := w.start(context.Background(), fetcher.Request{URL: stew})
		w.takes(0, func() {
			if err := w.client.Close(); err != nil {
				w.Fatal(err)
			}
			_ = wantKind(w.T, waiting(), fetcher.ErrUnavailable)
			w.fails(soup, fetcher.ErrUnavailable)
		})
	})
}

func TestTransportSharesTheMannersOfFetch(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Robots("User-agent: *\nDisallow: /private").Handle("/logo", ft.File("image/png", "PNG"))
		w.Handle("/go", ft.Redirect("/private")).Handle("/check", ft.BotCheck(403)).Handle("/busy", ft.Status(429, "Retry-After", "600"))
		hc := &http.Client{Transport: w.client.Transport()}
		do := func(method, path string) (int, string, error) {
			req, _ := http.NewRequestWithContext(w.Context(), method, "https://soup.example"+path, nil)
			req.Header["user-agent"] = []string{"Mozilla/5.0"}
			resp, err := hc.Do(req)
			if len(req.Header) != 1 {
				w.Errorf("the caller's request was changed: %v", req.Header)
			}
			if err != nil {
				return 0, "", err
			}
			text, err := io.ReadAll(resp.Body) // never closed, which must stall nobody
			return resp.StatusCode, string(text), err
		}

		page := w.reads(soup)
		for _, c := range []struct {
			method, path string
			status       int
			body         string
			err          error
		}{
			{"GET", "/leek", 200, string(page.Body), nil},
			{"GET", "/logo", 200, "PNG", nil},
			{"GET", "/go", 0, "", fetcher.ErrDisallowed},
			{"GET", "/check", 0, "", fetcher.ErrChallenge},
			{"DELETE", "/leek", 0, "", fetcher.ErrRefused},
			{"GET", "/busy", 429, "Too Many Requests", nil},
			{"GET", "/bean", 0, "", fetcher.ErrRateLimited},
		} {
			if status, body, err := do(c.method, c.path); status != c.status || !strings.Contains(body, c.body) || !errors.Is(err, c.err) {
				w.Errorf("%s %s: %d, %.20q, %v; want %d, %v", c.method, c.path, status, body, err, c.status, c.err)
			}
		}
		w.fails("https://soup.example/logo", fetcher.ErrRefused) // stored by Transport, and still no page
		w.saw("/robots.txt", "/leek", "/logo", "/go", "/check", "/busy")
		w.sawAt(0, 2, 4, 6, 8, 10)
		for _, hit := range w.Log() {
			if got := hit.Header.Values("User-Agent"); len(got) != 1 || got[0] != userAgent {
				w.Errorf("%v came from %q", hit.URL, got)
			}
		}
	})
}

func TestI11_TransportKeepsToTheSiteUnderAnHTTPClient(t *testing.T) {
	inWorld(t, fetcher.Indexing(), func(w world) {
		w.Handle("/leek", ft.Redirect(tart))
		_, err := (&http.Client{Transport: w.client.Transport()}).Get(soup)
		_ = wantKind(w.T, err, fetcher.ErrRefused)
		w.saw("/robots.txt", "/leek")
	})
}

func TestCausesCanBeToldApart(t *testing.T) {
	causes := map[string]error{
		"leek soup": fetcher.ErrBadLink, "http://10.1.2.3/": fetcher.ErrPrivateAddress, "soup.example/pdf": fetcher.ErrWrongType,
		"soup.example/big": fetcher.ErrTooLarge, tart: hostlimit.ErrOff,
	}
	inWorld(t, fetcher.Policy{MaxBytes: 10}, func(w world) {
		w.Handle("/pdf", ft.File("application/pdf", "%PDF")).Page("/big", "<p>Leek soup").Handle("/loop", ft.Status(302, "Location", "/loop"))
		if err := w.client.SetHost(w.Context(), tart, hostlimit.Setting{Off: true}); err != nil {
			w.Fatal(err)
		}
		for link := range causes {
			e := w.fails(link, fetcher.ErrRefused)
			for other, cause := range causes {
				if errors.Is(&e, cause) != (other == link) {
					w.Errorf("%v: wrong about %q", &e, cause)
				}
			}
		}
		if e := w.fails("soup.example/loop", fetcher.ErrNetwork); e.Temporary() {
			w.Error("a redirect loop counts as temporary")
		}
	})
}
