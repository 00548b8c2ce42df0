package fetcher_test

// The promises of the OnDemand preset, judged from the site's side.

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestR1_EveryRequestCarriesTheName(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Redirect(tart)).Handle("/plum", ft.InTurn(ft.Status(503), ft.Recipe("Plum tart")))
		_, err := w.client.Fetch(w.Context(), fetcher.Request{URL: soup, Header: http.Header{"user-agent": {"Mozilla/5.0"}}})
		if err != nil {
			w.Fatal(err)
		}
		w.saw("/robots.txt", "/leek", "/robots.txt", "/plum", "/plum")
		for _, hit := range w.Log() {
			if got := hit.Header["User-Agent"]; !slices.Equal(got, []string{userAgent}) || hit.Header.Get("Referer") != "" {
				w.Errorf("%v came with %v", hit.URL, hit.Header)
			}
		}
	})
}

func TestR2_OnlyThePage(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Robots("Sitemap: https://soup.example/map.xml")
		w.Page("/leek", `<link rel=stylesheet href=/a.css><script src=/a.js></script><img src=/a.png><a href=/bean>Stew</a>`)
		w.reads(soup)
		time.Sleep(time.Hour)
		w.saw("/robots.txt", "/leek")
	})
}

func TestR2_EachHopUnderItsOwnRules(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("tart.example/robots.txt", ft.File("text/plain", "User-agent: *\nCrawl-delay: 7\nDisallow: /secret"))
		w.Handle("/leek", ft.Redirect(tart)).Handle("/bean", ft.Redirect("https://tart.example/secret"))
		if page := w.reads(soup); page.URL != tart {
			w.Errorf("page.URL = %q, want %q", page.URL, tart)
		}
		w.fails(stew, fetcher.ErrDisallowed)
		w.saw("/robots.txt", "/leek", "/robots.txt", "/plum", "/bean")
		w.sawAt(0, 2, 2, 9, 9)
	})
}

func TestR3_PageIsGoneAfterThirtyMinutes(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.HTML("<p>Leek soup</p>", "Cache-Control", "max-age=86400", "ETag", `"1"`))
		w.reads(soup)
		stored := weak.Make(&w.reads(soup).Body[0])
		held := func() bool {
			synctest.Wait()
			runtime.GC()
			return stored.Value() != nil
		}
		if time.Sleep(30*time.Minute - time.Second); !held() {
			w.Fatal("the page was dropped early")
		}
		if time.Sleep(time.Second); held() {
			w.Fatal("the page is still in memory, though nobody has asked for it")
		}
		w.reads(soup)
		if hits := w.Log().Path("/leek"); len(hits) != 2 || hits[1].Header.Get("If-None-Match") != "" {
			w.Errorf("the second download knew of the first")
		}
	})
}

func TestR4_RobotsKeptForADay(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Robots("User-agent: *\nDisallow: /\n\nUser-agent: pantrybot\nDisallow: /bean")
		w.reads(soup)
		w.Robots("User-agent: *\nDisallow: /leek")
		time.Sleep(24*time.Hour - time.Minute)
		w.fails(stew, fetcher.ErrDisallowed)
		w.reads(soup)
		time.Sleep(time.Minute)
		w.fails(soup, fetcher.ErrDisallowed) // though it is in the cache
		w.reads(stew)
		w.saw("/robots.txt", "/leek", "/leek", "/robots.txt", "/bean")
	})
}

var unreachable = map[string]struct {
	answer http.Handler
	kind   fetcher.Kind
}{
	"500":      {ft.Status(500), fetcher.ErrHTTP},
	"503":      {ft.Status(503), fetcher.ErrRateLimited},
	"429":      {ft.Status(429), fetcher.ErrRateLimited},
	"hang-up":  {ft.HangUp(), fetcher.ErrNetwork},
	"cut":      {ft.Cut("User-agent: *\nDisallow: /"), fetcher.ErrNetwork},
	"time-out": {ft.Slow(time.Hour, ft.Status(200)), fetcher.ErrNetwork},
}

func TestR5_UnreachableRobotsReadsThePageAndRetriesAfterAnHour(t *testing.T) {
	for name, c := range unreachable {
		t.Run(name, func(t *testing.T) {
			inWorld(t, fetcher.OnDemand(), func(w world) {
				w.Handle("/robots.txt", ft.InTurn(c.answer, ft.File("text/plain", "User-agent: *\nDisallow: /")))
				w.reads(soup)
				time.Sleep(59 * time.Minute)
				w.reads(stew)
				time.Sleep(time.Minute)
				w.fails(stew, fetcher.ErrDisallowed)
				w.saw("/robots.txt", "/leek", "/bean", "/robots.txt")
			})
		})
	}
}

func TestByDefaultUnreachableRobotsMeansLater(t *testing.T) {
	for name, c := range unreachable {
		t.Run(name, func(t *testing.T) {
			inWorld(t, fetcher.Policy{}, func(w world) {
				w.Handle("/robots.txt", ft.InTurn(c.answer, ft.Status(404)))
				w.fails(soup, c.kind)
				e := w.fails(stew, c.kind)
				if !e.Temporary() || errors.Is(&e, fetcher.ErrBlocked) {
					w.Errorf("%v reads as a no", e)
				}
				time.Sleep(time.Until(e.RetryAt))
				w.reads(soup)
				w.saw("/robots.txt", "/robots.txt", "/leek")
			})
		})
	}
}

func TestR6_Pace(t *testing.T) {
	for delay, gap := range map[string]int{"0": 2, "1": 2, "5": 5, "10": 10, "600": 10} {
		inWorld(t, fetcher.OnDemand(), func(w world) {
			w.Robots("User-agent: *\nCrawl-delay: " + delay)
			w.readsAll(soup, stew, "https://soup.example/corn")
			w.sawAt(0, gap, 2*gap, 3*gap)
		})
	}
}

func TestR6_OneSiteWhateverTheSpelling(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("soup.example/robots.txt", ft.File("text/plain", "User-agent: *\nCrawl-delay: 3"))
		w.readsAll(soup, "http://WWW.Soup.Example:8080/a", "https://soup.example./b")
		w.sawAt(0, 3, 6, 9, 12)
	})
}

func TestR6_GapRunsFromTheEndOfTheAnswer(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Slow(5*time.Second, ft.Recipe("Leek soup")))
		w.reads(soup)
		w.reads(stew)
		w.sawAt(0, 2, 9)
	})
}

func TestR7_WaitsOutRetryAfter(t *testing.T) {
	// The site's clock is years off ours.
	for name, busy := range map[string]http.Handler{
		"seconds": ft.Status(429, "Retry-After", "30"),
		"date":    ft.Status(503, "Date", "Tue, 01 Jun 1993 10:00:00 GMT", "Retry-After", "Tue, 01 Jun 1993 10:00:30 GMT"),
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, fetcher.OnDemand(), func(w world) {
				w.Handle("/leek", ft.InTurn(busy, ft.Recipe("Leek soup")))
				first := w.start(w.Context(), fetcher.Request{URL: soup})
				time.Sleep(3 * time.Second)
				w.reads(stew)
				if at := w.Log().Arrivals(); first() != nil || len(at) != 4 || at[2] != 32*time.Second {
					w.Errorf("want the whole site left alone from 2s to 32s")
				}
			})
		})
	}
}

func TestR7_BacksOffForTheWholeSiteAndTriesTwiceMore(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Robots("User-agent: *\nCrawl-delay: 10").Handle("/leek", ft.Status(503))
		e := w.fails(soup, fetcher.ErrRateLimited)
		w.reads(stew)
		w.saw("/robots.txt", "/leek", "/leek", "/leek", "/bean")
		at := w.Log().Arrivals()
		for i, least := range []time.Duration{2 * time.Second, 4 * time.Second, 8 * time.Second} {
			if pause := at[i+2] - at[i+1] - 10*time.Second; pause < least || pause > least*3/2 {
				w.Errorf("pause %d was %v beyond the gap, want %v and up to half as much again", i, pause, least)
			}
		}
		if e.Status != 503 || !e.RetryAt.Equal(w.Log()[4].Start) {
			w.Errorf("status %d, RetryAt %v", e.Status, e.RetryAt)
		}
	})
}

func TestR7_TooLongAWaitReturnsAtOnce(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Status(429, "Retry-After", "3600"))
		first := w.start(w.Context(), fetcher.Request{URL: soup})
		time.Sleep(time.Second)
		queued := w.start(w.Context(), fetcher.Request{URL: stew})
		w.takes(time.Second, func() {
			for _, err := range []error{first(), queued(), new(w.fails(stew, fetcher.ErrRateLimited))} {
				if e := wantKind(w.T, err, fetcher.ErrRateLimited); time.Until(e.RetryAt) != time.Hour || !strings.Contains(e.Error(), "come back in 1h0m0s") {
					w.Errorf("%v, RetryAt %v", e, e.RetryAt)
				}
			}
		})
		w.saw("/robots.txt", "/leek")
	})
}

func TestR7_TheCallersDeadlineCountsToo(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Robots("User-agent: *\nCrawl-delay: 10")
		patient := w.start(w.Context(), fetcher.Request{URL: soup})
		ctx, cancel := context.WithTimeout(w.Context(), 5*time.Second)
		defer cancel()
		w.takes(0, func() {
			for _, link := range []string{soup, stew} { // one that it could join, and one of its own
				_, err := w.client.Get(ctx, link)
				_ = wantKind(w.T, err, fetcher.ErrRateLimited)
			}
		})
		if err := patient(); err != nil {
			w.Fatal(err)
		}
		w.sawAt(0, 10)
	})
}

func TestR8_ThreeStrikesThenFifteenMinutes(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Status(429, "Retry-After", "1"))
		w.fails(soup, fetcher.ErrRateLimited)
		w.reads(tart)
		end := w.Log().Path("/leek")[2].End.Add(15 * time.Minute)
		for time.Until(end) > time.Minute {
			if e := w.fails("http://www.soup.example/bean", fetcher.ErrRateLimited); !e.RetryAt.Equal(end) {
				w.Fatalf("RetryAt = %v, want %v", e.RetryAt, end)
			}
			time.Sleep(30 * time.Second)
		}
		w.reads(stew)
		if hits := w.Log().Host("soup.example"); len(hits) != 5 || !hits[4].Start.Equal(end) || len(w.Log().Host("www.soup.example")) > 0 {
			w.Errorf("want silence until %v", end)
		}
	})
}

func TestR8_OnlyARunCounts(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		busy, fine := ft.Status(429), ft.Recipe("Soup")
		w.Handle("/*", ft.InTurn(busy, busy, fine, busy, busy, fine))
		w.reads(soup)
		w.reads(stew)
	})
}

func TestR9_OneDownloadInThirtyMinutes(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Slow(time.Second, ft.HTML("<p>Soup</p>", "Cache-Control", "no-store", "Vary", "*")))
		w.readsAll(soup, " SOUP.example/leek#card\n", soup+"?utm_source=x&fbclid=1", "https://me:secret@soup.example:443/a/../leek?gclid=2")
		time.Sleep(30*time.Minute - time.Second)
		w.reads(soup)
		w.saw("/robots.txt", "/leek")
		time.Sleep(time.Second)
		w.reads(soup)
		w.saw("/robots.txt", "/leek", "/leek")
	})
}

func TestR9_TheFirstCallerMayLeave(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Slow(5*time.Second, ft.Recipe("Leek soup")))
		ctx, cancel := context.WithCancel(w.Context())
		time.AfterFunc(4*time.Second, cancel)
		first := w.start(ctx, fetcher.Request{URL: soup})
		time.Sleep(time.Second)
		w.reads(soup)
		if e := wantKind(w.T, first(), fetcher.ErrUnavailable); !errors.Is(e, context.Canceled) {
			w.Errorf("%v does not match context.Canceled", e)
		}
		w.saw("/robots.txt", "/leek")
	})
}

func TestR10_StopsAtABotCheck(t *testing.T) {
	for _, status := range []int{200, 403, 429, 503} {
		inWorld(t, fetcher.OnDemand(), func(w world) {
			w.Handle("/leek", ft.InTurn(ft.BotCheck(status), ft.Recipe("Leek soup")))
			if e := w.fails(soup, fetcher.ErrChallenge); e.Status != status {
				w.Errorf("Status = %d, want %d", e.Status, status)
			}
			time.Sleep(time.Minute)
			w.saw("/robots.txt", "/leek")
			if !strings.Contains(string(w.reads(soup).Body), "Leek soup") {
				w.Error("the bot check was kept as the page")
			}
		})
	}
}

func TestR10_ABotCheckOnRobotsIsNoPermission(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/robots.txt", ft.BotCheck(200))
		w.fails(soup, fetcher.ErrChallenge)
		w.fails(stew, fetcher.ErrChallenge)
		w.saw("/robots.txt")
	})
}

const loginForm = `<h1>Sign in</h1><form method=post><input name=user><input type=password name=secret></form>`

func TestR11_BlockedIsDistinct(t *testing.T) {
	for name, c := range map[string]struct {
		answer  http.Handler
		kind    fetcher.Kind
		blocked bool
	}{
		"robots.txt":         {ft.Redirect("/private"), fetcher.ErrDisallowed, true},
		"bot check":          {ft.BotCheck(403), fetcher.ErrChallenge, true},
		"login page":         {ft.Redirect("/login?next=/leek"), fetcher.ErrLogin, true},
		"disallowed login":   {ft.Redirect("/private/login"), fetcher.ErrLogin, true},
		"401":                {ft.Status(401), fetcher.ErrLogin, true},
		"402":                {ft.Status(402), fetcher.ErrLogin, true},
		"403":                {ft.Status(403), fetcher.ErrHTTP, true},
		"404":                {ft.Status(404), fetcher.ErrHTTP, false},
		"500":                {ft.Status(500), fetcher.ErrHTTP, false},
		"429":                {ft.Status(429), fetcher.ErrRateLimited, false},
		"hang-up":            {ft.HangUp(), fetcher.ErrNetwork, false},
		"cut":                {ft.Cut("<p>Leek"), fetcher.ErrNetwork, false},
		"aimless redirect":   {ft.Status(302), fetcher.ErrNetwork, false},
		"304 never asked":    {ft.Status(304), fetcher.ErrNetwork, false},
		"part never asked":   {ft.Respond(206, "<p>Leek"), fetcher.ErrNetwork, false},
		"PDF":                {ft.File("application/pdf", "%PDF-1.7"), fetcher.ErrRefused, false},
		"PDF without type":   {ft.File("", "%PDF-1.7"), fetcher.ErrRefused, false},
		"redirect to an app": {ft.Redirect("intent://scan"), fetcher.ErrRefused, false},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, fetcher.OnDemand(), func(w world) {
				w.Robots("User-agent: *\nDisallow: /private").Page("/login", loginForm).Handle("/leek", c.answer)
				if e := w.fails(soup, c.kind); errors.Is(&e, fetcher.ErrBlocked) != c.blocked {
					w.Errorf("errors.Is(%v, ErrBlocked) = %v", e, !c.blocked)
				}
			})
		})
	}
}

// The site is in memory, so none of these addresses could be dialled.
func TestR12_PrivateAddressesAndOtherSchemes(t *testing.T) {
	for _, link := range []string{
		"http://127.0.0.1/", "http://localhost:8080/", "http://LOCALHOST./", "http://[::1]/", "http://10.1.2.3/", "http://[::ffff:10.1.2.3]/",
		"http://１２７.０.０.１/", "ftp://soup.example/", "file:///leek.html", "javascript:alert(1)", "data:text/html,soup",
	} {
		inWorld(t, fetcher.OnDemand(), func(w world) {
			w.fails(link, fetcher.ErrRefused)
			w.saw()
			w.Handle("/leek", ft.Redirect(link))
			w.fails(soup, fetcher.ErrRefused)
			w.saw("/robots.txt", "/leek")
		})
	}
}

func TestR12_TenMiBAndNoMore(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		fits := strings.Repeat("x", 10<<20)
		w.Page("/leek", fits).Page("/bean", fits+"x")
		if n := len(w.reads(soup).Body); n != len(fits) {
			w.Errorf("got %d bytes", n)
		}
		if e := w.fails(stew, fetcher.ErrRefused); !strings.Contains(e.Error(), "10 MiB") {
			w.Errorf("%q does not name the limit", &e)
		}
	})
}

func TestR12_DrippingBodyTimesOut(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				fmt.Fprint(rw, "<p>drip")
				_ = http.NewResponseController(rw).Flush()
				time.Sleep(700 * time.Millisecond)
			}
		}))
		w.takes(17*time.Second, func() {
			if e := w.fails(soup, fetcher.ErrNetwork); !e.Timeout() {
				w.Errorf("%v is no time-out", e)
			}
		})
		w.reads(stew)
	})
}

func TestR12_TenRedirects(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		for i := 1; i <= 11; i++ {
			w.Handle(fmt.Sprint("/", i), ft.Redirect(fmt.Sprint(i-1)))
		}
		w.fails("https://soup.example/11", fetcher.ErrNetwork)
		if len(w.Log().Path("/0")) > 0 {
			w.Error("the eleventh redirect was followed")
		}
		if page := w.reads("https://soup.example/10"); len(page.Hops) != 11 {
			w.Errorf("%d hops", len(page.Hops))
		}
	})
}
