package crawl_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

// The promises that concern only the browser, V9 and V10, are tested in package render.

const (
	dinerURL   = "https://heron.example/"
	dinerBlurb = "A seafood restaurant on the harbor, serving lunch and dinner since 1998."
	dinerNav   = `<a href="/contact">Contact</a> <a href="/locations">Locations</a>`
)

// dinerPage returns a page of The Blue Heron's site, with an address unless number is zero.
func dinerPage(number int, body string) string {
	if number != 0 {
		body += fmt.Sprintf(`<address>%d Pier Rd, Portland, ME 04101</address><p>Call (207) 772-01%02d</p><p>Hours: Tue-Sat 5pm-10pm</p>`, number, number)
	}
	return `<title>The Blue Heron</title><meta name="description" content="` + dinerBlurb + `"><h1>The Blue Heron</h1><p>` + dinerBlurb + `</p>` + body
}

// atDiner runs a test on a site whose home page has an address, and links to a contact and a locations page.
func atDiner(t *testing.T, test func(w *world)) {
	inWorld(t, func(w *world) {
		w.use(fetcher.SiteVisit())
		w.Page("/", dinerPage(10, dinerNav)).Page("/contact", dinerPage(0, "")).Page("/locations", dinerPage(20, ""))
		test(w)
	})
}

// visit visits the diner, and checks how many locations were found.
func (w *world) visit(locations int) crawl.Visited {
	w.Helper()
	v, err := crawl.Visit(w.Context(), w.client, dinerURL)
	if err != nil || len(v.Restaurant.Locations) != locations {
		w.Fatalf("got %+v, %v; want %d locations\n%v", v.Restaurant, err, locations, w.log())
	}
	return v
}

func TestV1_EveryRequestIsNamed(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("heron.example/", fetchertest.Redirect("https://www.blueheron.example/"))
		if v := w.visit(2); v.URL != "https://www.blueheron.example/" {
			t.Errorf("URL = %s", v.URL)
		}
		w.saw(robotsTxt, "/", robotsTxt, "/", "/contact", "/locations")
		for _, hit := range w.log() {
			if got := hit.Header.Get("User-Agent"); got != "Mozilla/5.0 (compatible; PantryBot/1.0; +https://pantry.example/bot)" {
				t.Errorf("%v: User-Agent %q", hit.URL, got)
			}
		}
	})
}

func TestV2_ReadsTheListingAndOnlyRecordsLinks(t *testing.T) {
	atDiner(t, func(w *world) {
		links := []string{"https://www.toasttab.com/heron/v3", "https://www.opentable.com/r/heron", "https://maps.google.com/?q=heron", "https://www.instagram.com/heron"}
		w.Page("/", dinerPage(0, fmt.Sprintf(`<a href=%q>Order online</a> <a href=%q>Reservations</a> <a href=%q>Directions</a>
			<a href=%q>Instagram</a> <a href="/contact">Contact</a>`, links[0], links[1], links[2], links[3])))
		w.Page("/contact", dinerPage(10, ""))
		r := w.visit(1).Restaurant
		at := r.Locations[0]
		got := []string{r.Name, r.Description, at.Street, at.Phone, fmt.Sprint(at.Hours[time.Tuesday]), at.Sources["street"].Page}
		if want := []string{"The Blue Heron", dinerBlurb, "10 Pier Rd", "+12077720110", "[{17:00 22:00}]", dinerURL + "contact"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := slices.Concat(r.Links.Ordering, r.Links.Reservations, r.Links.Maps, r.Links.Social); !slices.Equal(got, links) {
			t.Errorf("links = %q", got)
		}
		w.saw(robotsTxt, "/", "/contact")
	})
}

func TestV3_SixPagesAtMost(t *testing.T) {
	atDiner(t, func(w *world) {
		list := `<a href="/menu">Menu</a> <a href="/blog">Blog</a>`
		for i, town := range []string{"bath", "camden", "wells", "york", "saco"} {
			list += fmt.Sprintf(`<li><a href="/locations/%s">%[1]s</a>`, town)
			w.Page("/locations/"+town, dinerPage(20+i, dinerNav+`<a href="/locations/`+town+`-annex">Annex</a>`))
		}
		w.Page("/locations", dinerPage(0, list))
		if v := w.visit(4); len(v.Steps) != 6 || v.Problems() != nil {
			t.Errorf("%d steps, problems %v", len(v.Steps), v.Problems())
		}
		w.saw(robotsTxt, "/", "/contact", "/locations", "/locations/bath", "/locations/camden", "/locations/wells")
	})
}

func TestV3_ARedirectLeadsNeitherAwayNorBack(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("/contact", fetchertest.Redirect("https://forms.example/heron")).Handle("/locations", fetchertest.Redirect("/"))
		if problems := w.visit(1).Problems(); len(problems) != 1 || !errors.Is(problems[0], fetcher.ErrRefused) {
			t.Errorf("problems = %v", problems)
		}
		w.saw(robotsTxt, "/", "/contact", "/locations")
	})
}

func TestV2_V7_ARedirectLeadsToNoOrderingOrSignInPage(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Page("/", dinerPage(10, dinerNav+`<a href="/order">Order online</a>`))
		w.Handle("/contact", fetchertest.Redirect("/login?next=/contact")).Handle("/locations", fetchertest.Redirect("/order/"))
		if problems := w.visit(1).Problems(); len(problems) != 2 {
			t.Errorf("problems = %v", problems)
		}
		w.saw(robotsTxt, "/", "/contact", "/locations")
	})
	atDiner(t, func(w *world) { // the contact page is read, whatever else it is for
		w.Page("/", dinerPage(10, dinerNav+`<a href="/contact/">Reservations</a>`)).Page("/contact/", dinerPage(0, ""))
		w.Handle("/contact", fetchertest.Redirect("/contact/")).Handle("/locations", fetchertest.Redirect("/find-us"))
		w.Page("/find-us", dinerPage(20, ""))
		w.visit(2)
		w.saw(robotsTxt, "/", "/contact", "/contact/", "/locations", "/find-us")
	})
}

func TestV3_ASplashPageLeadsToTheHomePage(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Page("/", `<meta http-equiv="Refresh" content="0; URL='en/'">One moment`).Page("/en/", dinerPage(10, dinerNav))
		w.visit(2)
		w.saw(robotsTxt, "/", "/en/", "/contact", "/locations")
	})
	for _, refresh := range []string{"300", "300; url=/", "0; url=/login", "0; url=/menu.pdf", "0; url=https://elsewhere.example/"} {
		atDiner(t, func(w *world) {
			w.Page("/", `<meta http-equiv="refresh" content="`+refresh+`">`+dinerPage(0, dinerNav))
			w.visit(1)
			w.saw(robotsTxt, "/", "/contact", "/locations")
		})
	}
}

func TestV4_OneSecondOrTheCrawlDelay(t *testing.T) {
	for delay, want := range map[string]time.Duration{"0.2": time.Second, "30": 30 * time.Second} {
		atDiner(t, func(w *world) {
			w.Robots("User-agent: *\nCrawl-delay: " + delay)
			if w.visit(2); w.log().MinGap() != want {
				t.Errorf("want gaps of %v:\n%v", want, w.log())
			}
		})
	}
}

func TestV5_RobotsComesFirstAndIsObeyed(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Robots("User-agent: PantryBot\nDisallow: /contact\n")
		if problems := w.visit(2).Problems(); len(problems) != 1 || !errors.Is(problems[0], fetcher.ErrDisallowed) {
			t.Errorf("problems = %v", problems)
		}
		w.saw(robotsTxt, "/", "/locations")
	})
	for want, file := range map[fetcher.Kind]http.Handler{
		fetcher.ErrDisallowed: fetchertest.File("text/plain", "User-agent: *\nDisallow: /"),
		fetcher.ErrHTTP:       fetchertest.Status(500),
	} {
		atDiner(t, func(w *world) {
			w.Handle(robotsTxt, file)
			if v, err := crawl.Visit(w.Context(), w.client, dinerURL); !errors.Is(err, want) || v.URL != "" {
				t.Errorf("got %+v, %v; want %s", v, err, want)
			}
			w.saw(robotsTxt)
		})
	}
}

func TestV6_V7_V8_PagesOnlyWithoutFormsOrScripts(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Page("/", dinerPage(10, `<link rel="stylesheet" href="/a.css"><script src="/a.js"></script><img src="/a.jpg">
			<a href="/locations.pdf">Locations</a> <a href="/login?next=/contact">Contact</a>
			<form action="/locations/search"><button>Find a location</button></form>`))
		w.visit(1)
		w.saw(robotsTxt, "/")
	})
}

func TestV6_ARedirectLeadsToNoDownload(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("/contact", fetchertest.Redirect("/files/card.PDF?v=2"))
		if problems := w.visit(2).Problems(); len(problems) != 1 || !errors.Is(problems[0], fetcher.ErrRefused) {
			t.Errorf("problems = %v", problems)
		}
		w.saw(robotsTxt, "/", "/contact", "/locations")
	})
}

func TestV7_ABotCheckEndsTheVisit(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("/contact", fetchertest.BotCheck(503))
		v := w.visit(1)
		if len(v.Problems()) != 2 || v.Steps[2].URL != dinerURL+"locations" || !errors.Is(v.Steps[2].Err, fetcher.ErrChallenge) {
			t.Errorf("problems = %v", v.Problems())
		}
		w.saw(robotsTxt, "/", "/contact")
	})
}

func TestV11_PagesAreKeptForAnHour(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("/", fetchertest.HTML(dinerPage(10, dinerNav), "Cache-Control", "no-store"))
		w.visit(2)
		time.Sleep(59 * time.Minute)
		w.visit(2)
		w.saw(robotsTxt, "/", "/contact", "/locations")
		time.Sleep(2 * time.Minute)
		if w.visit(2); len(w.log().Path("/")) != 2 {
			t.Errorf("after the hour:\n%v", w.log())
		}
	})
}

func TestVisitKeepsWhatTheOtherPagesGave(t *testing.T) {
	for want, page := range map[fetcher.Kind]http.Handler{
		fetcher.ErrHTTP:        fetchertest.Status(404),
		fetcher.ErrNetwork:     fetchertest.Cut("<p>"),
		fetcher.ErrLogin:       fetchertest.Status(401),
		fetcher.ErrRefused:     fetchertest.File("application/pdf", "%PDF"),
		fetcher.ErrRateLimited: fetchertest.Status(503, "Retry-After", "2"),
	} {
		atDiner(t, func(w *world) {
			w.Handle("/contact", page)
			if problems := w.visit(2).Problems(); len(problems) != 1 || !errors.Is(problems[0], want) {
				t.Errorf("problems = %v, want %s", problems, want)
			}
		})
	}
}

func TestVisitNamesThePagesThatItCouldNotWaitFor(t *testing.T) {
	atDiner(t, func(w *world) {
		w.Handle("/contact", fetchertest.Status(429, "Retry-After", "3600"))
		if problems := w.visit(1).Problems(); len(problems) != 2 || !errors.Is(problems[1], fetcher.ErrRateLimited) {
			t.Errorf("problems = %v", problems)
		}
		w.saw(robotsTxt, "/", "/contact")
	})
}

// afterFetch lets a test change what a Fetcher returns, as package render does.
type afterFetch struct {
	fetcher.Fetcher
	change func(*fetcher.Page) error
}

func (f afterFetch) Fetch(ctx context.Context, req fetcher.Request) (*fetcher.Page, error) {
	page, err := f.Fetcher.Fetch(ctx, req)
	if err == nil {
		err = f.change(page)
	}
	if err != nil {
		return nil, err
	}
	return page, nil
}

func TestVisitGoesOnWhenTheBrowserFails(t *testing.T) {
	atDiner(t, func(w *world) {
		errCut := errors.New("cut short")
		v, err := crawl.Visit(w.Context(), afterFetch{w.client, func(p *fetcher.Page) error {
			switch p.URL {
			case dinerURL:
				p.Incomplete = errCut
			case dinerURL + "contact":
				return &fetcher.Error{Kind: fetcher.ErrUnavailable, URL: p.URL, Status: p.Status, Hops: p.Hops, Err: errors.New("no browser")}
			}
			return nil
		}}, dinerURL)
		problems := v.Problems()
		if err != nil || len(v.Restaurant.Locations) != 2 || len(problems) != 2 ||
			!errors.Is(problems[0], errCut) || !errors.Is(problems[1], fetcher.ErrUnavailable) {
			t.Errorf("got %+v, %v, with problems %v", v.Restaurant, err, problems)
		}
	})
}

func TestVisitCancelledHalfWay(t *testing.T) {
	atDiner(t, func(w *world) {
		ctx, cancel := context.WithCancel(w.Context())
		time.AfterFunc(1500*time.Millisecond, cancel)
		v, err := crawl.Visit(ctx, w.client, dinerURL)
		if !errors.Is(err, context.Canceled) || v.Restaurant == nil || len(v.Problems()) != 2 {
			t.Errorf("got %+v, %v, with problems %v", v.Restaurant, err, v.Problems())
		}
		w.saw(robotsTxt, "/")
	})
}

func TestVisitTellsNothingFromNotNow(t *testing.T) {
	for status, want := range map[int]error{404: extract.ErrNoData, 500: fetcher.ErrHTTP} {
		atDiner(t, func(w *world) {
			w.Page("/", `<a href="/contact">Contact</a>`).Handle("/contact", fetchertest.Status(status))
			if _, err := crawl.Visit(w.Context(), w.client, dinerURL); !errors.Is(err, want) {
				t.Errorf("contact page with status %d: err = %v, want %v", status, err, want)
			}
		})
	}
}

func TestVisitTellsNothingFromAScriptThatIsDown(t *testing.T) {
	for script, want := range map[string]error{dinerURL + "app.js": fetcher.ErrHTTP, "https://widgets.example/a.js": extract.ErrNoData} {
		atDiner(t, func(w *world) {
			w.Page("/", "<p>Loading")
			_, err := crawl.Visit(w.Context(), afterFetch{w.client, func(p *fetcher.Page) error {
				p.Incomplete = &fetcher.Error{Kind: fetcher.ErrHTTP, URL: script, Status: http.StatusBadGateway}
				return nil
			}}, dinerURL)
			if !errors.Is(err, want) {
				t.Errorf("without %s: err = %v, want %v", script, err, want)
			}
		})
	}
}

func TestV8_VisitSaysWhenJavaScriptMightHelp(t *testing.T) {
	const app = `<div id="root"></div><script src="/app.js"></script>`
	for _, tc := range []struct {
		home           string
		rendered, want bool
	}{
		{app, false, true},
		{app, true, false},
		{`<h1>Coming soon</h1><script src="/gtag/js"></script>`, false, false},
	} {
		atDiner(t, func(w *world) {
			w.Page("/", tc.home)
			_, err := crawl.Visit(w.Context(), afterFetch{w.client, func(p *fetcher.Page) error {
				p.Rendered = tc.rendered
				return nil
			}}, dinerURL)
			if !errors.Is(err, extract.ErrNoData) || strings.Contains(err.Error(), "may need JavaScript") != tc.want {
				t.Errorf("%+v: err = %v", tc, err)
			}
			w.saw(robotsTxt, "/")
		})
	}
}

func TestVisitTakesALinkAsTyped(t *testing.T) {
	atDiner(t, func(w *world) {
		for link, want := range map[string]error{
			"Heron.example/?utm_source=x#top": nil, "": fetcher.ErrRefused, "mailto:a@heron.example": fetcher.ErrRefused, "http://[": fetcher.ErrRefused,
		} {
			if _, err := crawl.Visit(w.Context(), w.client, link); !errors.Is(err, want) {
				t.Errorf("%q: err = %v, want %v", link, err, want)
			}
		}
	})
}
