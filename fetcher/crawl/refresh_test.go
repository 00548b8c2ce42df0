package crawl_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

func TestI1_OneNameWhateverTheSiteSays(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, stew, tart)).Handle("/feed", rssOf(cake))
		w.Handle(stew, fetchertest.Status(403)).Handle(tart, fetchertest.BotCheck(403))
		w.index.CheckImage = true
		w.found(slices.Concat(w.discover(listing), w.refresh(soup, stew, tart), w.feed("/feed")), soup, soup, cake)
		for _, hit := range w.log() {
			if got := hit.Header["User-Agent"]; !slices.Equal(got, []string{"PantryBot/1.0 (+https://pantry.example/bot)"}) {
				w.Errorf("%s came as %q", hit.URL, got)
			}
		}
	})
}

func TestI2_KeepsTheseFieldsAndNoOthers(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page(soup, dish{path: soup, head: `<link rel="canonical" href="/all/leek-soup">`}.html())
		w.Page(stew, strings.Replace(dish{path: stew}.html(), blurb, strings.Repeat(blurb+" ", 40), 1))
		got := w.refresh(soup, stew)
		want := &recipe.Recipe{
			Title: "leek soup", Image: blogURL + "/hero.jpg", Author: "The test kitchen", Description: blurb,
			Ingredients: []string{"2 leeks", "1 cup stock"}, Instructions: []string{"Simmer it all."}, CanonicalURL: blogURL + "/all/leek-soup",
		}
		if r := w.of(got, soup); r.State != crawl.Found || !reflect.DeepEqual(r.Recipe, want) {
			w.Errorf("%s: %+v\nwant %+v", r.State, r.Recipe, want)
		}
		if snippet := []rune(w.of(got, stew).Recipe.Description); len(snippet) < 100 || len(snippet) > 160 {
			w.Errorf("the snippet has %d characters", len(snippet))
		}
	})
}

func TestI3_OneGETEachAndNothingElse(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(soup, dish{path: soup, body: linksTo(tart)}.html()).Robots("Sitemap: " + blogURL + "/sitemap.xml")
		w.found(w.refresh(soup, stew, soup+"#method", soup+"?utm_source=mail"), soup, stew, soup, soup)
		w.saw(robotsTxt, soup, stew)
	})
}

func TestI3_I11_OneHEADForAnImageOnTheSameHost(t *testing.T) {
	inWorld(t, func(w *world) {
		w.index.CheckImage = true
		w.Page(soup, dish{path: soup}.html()).Handle("/hero.jpg", fetchertest.File("image/jpeg", "jpeg"))
		w.Page(stew, dish{path: stew, image: "https://cdn.example/stew.jpg"}.html())
		w.Page(tart, dish{path: tart, image: "/moved.jpg"}.html()).Handle("/moved.jpg", fetchertest.Redirect("https://cdn.example/tart.jpg"))
		w.Page(cake, dish{path: cake, image: "/missing.jpg"}.html())
		got := w.refresh(soup, stew, tart, cake)
		w.found(got, soup, stew, tart, cake)
		w.saw(robotsTxt, soup, "/hero.jpg", stew, tart, "/moved.jpg", cake, "/missing.jpg")
		for _, hit := range w.log() {
			if strings.HasSuffix(hit.URL.Path, ".jpg") != (hit.Method == http.MethodHead) {
				w.Errorf("%s got a %s", hit.URL, hit.Method)
			}
		}
		for p, want := range map[string]int{soup: 200, stew: 0, tart: 0, cake: 404} {
			if status := w.of(got, p).ImageStatus; status != want {
				w.Errorf("%s: image status %d, want %d", p, status, want)
			}
		}
	})
}

func TestI4_EachRunReadsRobotsAnew(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle(soup, fetchertest.HTML(dish{path: soup}.html(), "Cache-Control", "max-age=86400"))
		w.Handle(robotsTxt, fetchertest.Respond(200, "", "Content-Type", "text/plain", "Cache-Control", "max-age=86400"))
		was := w.of(w.refresh(soup), soup).Entry
		w.Robots("User-agent: PantryBot\nDisallow: /recipes/")
		if r := w.of(w.again(was), soup); r.State != crawl.Gone {
			w.Errorf("state %q, want gone", r.State)
		}
		w.saw(robotsTxt, soup, robotsTxt)
	})
}

func TestI3_RunSpreadOverSeveralCallsReadsRobotsOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		w.index.RunStart = time.Now()
		w.found(slices.Concat(w.refresh(soup), w.refresh(stew)), soup, stew)
		w.saw(robotsTxt, soup, stew)
	})
}

func TestRefreshIsConditional(t *testing.T) {
	const modified = "Sat, 01 Jan 2000 00:00:00 GMT"
	inWorld(t, func(w *world) {
		w.Handle(soup, fetchertest.HTML(dish{path: soup}.html(), "ETag", `"one"`, "Last-Modified", modified, "Cache-Control", "max-age=86400"))
		was := w.of(w.refresh(soup), soup).Entry
		w.Handle(soup, fetchertest.Respond(304, ""))
		for _, cache := range []string{"warm", "cold"} {
			before := len(w.log().Path(soup))
			r := w.of(w.again(was), soup)
			hits := w.log().Path(soup)[before:]
			if len(hits) != 1 || hits[0].Header.Get("If-None-Match") != `"one"` || hits[0].Header.Get("If-Modified-Since") != modified {
				w.Errorf("%s cache: want one conditional request, got %+v", cache, hits)
			}
			if r.State != crawl.Unchanged || r.ETag != was.ETag || !reflect.DeepEqual(r.Recipe, was.Recipe) {
				w.Errorf("%s cache: got %+v, %v", cache, r.Result, r.err)
			}
			w.use(fetcher.Indexing())
		}
	})
}

func TestRefreshTellsWhatBecameOfARecipe(t *testing.T) {
	page := dish{path: soup}.html()
	for name, c := range map[string]struct {
		path   string
		answer http.Handler
		want   crawl.State
		soon   bool
	}{
		"the same":          {soup, fetchertest.HTML(page + "<p>A new advert</p>"), crawl.Unchanged, false},
		"edited":            {soup, fetchertest.HTML(dish{path: soup, extra: "2 cups stock"}.html()), crawl.Changed, false},
		"304 and nosnippet": {soup, fetchertest.Respond(304, "", "X-Robots-Tag", "nosnippet"), crawl.Changed, false},
		"304 and noindex":   {soup, fetchertest.Respond(304, "", "X-Robots-Tag", "noindex"), crawl.Gone, false},
		"404":               {soup, fetchertest.Status(404), crawl.Gone, false},
		"410":               {soup, fetchertest.Status(410), crawl.Gone, false},
		"noindex":           {soup, fetchertest.HTML(robotsMeta("noindex") + page), crawl.Gone, false},
		"search=no":         {robotsTxt, fetchertest.File("text/plain", "User-agent: *\nContent-Signal: search=no"), crawl.Gone, false},
		"500":               {soup, fetchertest.Status(500), crawl.Later, true},
		"503 and noindex":   {soup, fetchertest.Status(503, "X-Robots-Tag", "noindex"), crawl.Later, true},
		"429":               {soup, fetchertest.Status(429), crawl.Later, true},
		"hang-up":           {soup, fetchertest.HangUp(), crawl.Later, true},
		"cut":               {soup, fetchertest.Cut(page), crawl.Later, true},
		"robots.txt down":   {robotsTxt, fetchertest.Status(500), crawl.Later, true},
		"403":               {soup, fetchertest.Status(403), crawl.Later, false},
		"bot check":         {soup, fetchertest.BotCheck(404), crawl.Later, false},
		"a holding page":    {soup, fetchertest.HTML("<h1>Back soon</h1>"), crawl.Later, false},
		"moved away":        {soup, fetchertest.Redirect("https://other.example/"), crawl.Later, false},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.Handle(soup, fetchertest.HTML(page, "ETag", `"one"`))
				was := w.of(w.refresh(soup), soup).Entry
				w.Handle(c.path, c.answer)
				r := w.of(w.again(was), soup)
				if r.State != c.want || (r.Recipe == nil) != (c.want == crawl.Gone) {
					w.Fatalf("state %q, recipe %v, error %v; want %q", r.State, r.Recipe, r.err, c.want)
				}
				if wait := time.Until(r.Due); c.want != crawl.Gone && (wait <= 0 || (wait < 24*time.Hour) != c.soon) {
					w.Errorf("due in %v, want soon: %t", wait, c.soon)
				}
			})
		})
	}
}

func TestI5_RecipesReadTogetherFallDueApart(t *testing.T) {
	const day = 24 * time.Hour
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		var paths []string
		for i := range 280 {
			paths = append(paths, fmt.Sprint(soup, "-", i))
		}
		perWeek := map[time.Duration]int{}
		for _, r := range w.refresh(paths...) {
			wait := time.Until(r.Due)
			if perWeek[wait/(7*day)]++; wait < 14*day-time.Hour || wait > 42*day {
				w.Errorf("%s is due in %v, want two to six weeks", r.URL, wait)
			}
			if next := crawl.Due(r.URL, r.Due.Add(time.Hour), 0); next.Sub(r.Due) != 28*day {
				w.Errorf("%s comes round after %v, want four weeks", r.URL, next.Sub(r.Due))
			}
		}
		for week := time.Duration(2); week < 6; week++ {
			if n := perWeek[week]; n < 50 || n > 90 {
				w.Errorf("%d of 280 are due in week %d, want about a quarter", n, week)
			}
		}
	})
}

func TestI10_OwnDelayComesOnTopOfAnyCrawlDelay(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Handle("slow.example"+robotsTxt, fetchertest.File("text/plain", "User-agent: *\nCrawl-delay: 7200"))
		w.found(w.refresh(soup, stew, "https://slow.example"+soup, "https://slow.example"+stew), soup, stew, soup, stew)
		for host, gap := range map[string]time.Duration{blogHost: time.Second, "slow.example": 7201 * time.Second} {
			if got := w.log().Host(host).Arrivals(); !slices.Equal(got, []time.Duration{0, gap, 2 * gap}) {
				w.Errorf("%s saw requests at %v, want them %v apart", host, got, gap)
			}
		}
	})
}

func TestI13_SwitchedOffHostKeepsItsRecipesAndHearsNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle(soup, fetchertest.HTML(dish{path: soup}.html(), "Cache-Control", "max-age=86400"))
		was := w.of(w.refresh(soup), soup).Entry
		if err := w.client.SetHost(w.Context(), "www."+blogHost, hostlimit.Setting{Off: true}); err != nil {
			w.Fatal(err)
		}
		for _, got := range []results{w.again(was), w.discover(soup)} {
			if r := w.of(got, soup); r.State != crawl.Later || !errors.Is(r.err, hostlimit.ErrOff) {
				w.Errorf("state %q, error %v", r.State, r.err)
			}
		}
		w.saw(robotsTxt, soup)
	})
}

func TestI15_SnippetAndImageRules(t *testing.T) {
	const image = blogURL + "/hero.jpg"
	for rule, want := range map[string]struct{ snippet, image string }{
		"nosnippet":              {"", image},
		"max-snippet:0":          {"", image},
		"max-snippet:4":          {"A", image},
		"max-snippet:12":         {"A plain dish", image},
		"max-snippet:-1":         {blurb, image},
		"noimageindex":           {blurb, ""},
		"max-image-preview:none": {blurb, image},
	} {
		inWorld(t, func(w *world) {
			w.index.CheckImage = true
			w.Page(soup, dish{path: soup, head: robotsMeta(rule)}.html()).Handle(stew, fetchertest.HTML(dish{path: stew}.html(), "X-Robots-Tag", rule))
			for _, r := range slices.Concat(w.refresh(soup, stew), w.discover(soup, stew)) {
				if r.err != nil || r.Recipe.Description != want.snippet || r.Recipe.Image != want.image {
					w.Errorf("%s, %s: %+v, %v; want %+v", rule, r.URL, r.Recipe, r.err, want)
				}
			}
			if asked := len(w.log().Path("/hero.jpg")) > 0; asked != (want.image != "") {
				w.Errorf("%s: the image was asked for: %t", rule, asked)
			}
		})
	}
}

func TestI15_NoindexHoldsUnderAnyPolicy(t *testing.T) {
	inWorld(t, func(w *world) {
		w.use(fetcher.Policy{})
		w.Page(soup, dish{path: soup, head: robotsMeta("noindex")}.html())
		if r := w.of(w.refresh(soup), soup); r.State != crawl.Gone || !errors.Is(r.err, fetcher.ErrDisallowed) {
			w.Errorf("state %q, error %v", r.State, r.err)
		}
	})
}

func TestI15_RecipeLeavesWhenTheSiteSaid(t *testing.T) {
	inWorld(t, func(w *world) {
		end := time.Now().Add(48 * time.Hour)
		w.Page(soup, dish{path: soup, head: robotsMeta("unavailable_after: " + end.Format(time.RFC3339))}.html())
		was := w.of(w.refresh(soup), soup).Entry
		time.Sleep(time.Until(was.Due) + time.Second)
		if r := w.of(w.again(was), soup); !was.Due.Equal(end) || r.State != crawl.Gone {
			w.Errorf("due %v, then %q; want %v and gone", was.Due, r.State, end)
		}
	})
}

func TestI16_NothingIsLearntAndNothingLeaves(t *testing.T) {
	inWorld(t, func(w *world) {
		odd := []string{"/zib/one", "/zib/two", "/zib/three"} // recipes, though their links do not look it
		w.Robots("User-agent: *\nContent-Signal: ai-train=no").Handle("/*", dishes).Page(listing, listOf(append(odd, soup, "/category/a")...))
		first := w.discover(listing)
		order := w.log().Paths()
		w.discover(listing)
		w.saw(append(order, order[1:]...)...)
		for _, hit := range w.log() {
			if hit.Host != blogHost || hit.Method != http.MethodGet {
				w.Errorf("%s %s", hit.Method, hit.URL)
			}
		}
		if !w.of(first, soup).Permits.NoAITrain {
			w.Error("the result does not carry the site's ai-train=no")
		}
	})
}

func TestRefreshStartsOnEachEntryAsItArrives(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		entries := make(chan crawl.Entry, 1)
		entries <- crawl.Entry{URL: blogURL + soup}
		for r, err := range w.index.Refresh(w.Context(), func(yield func(crawl.Entry) bool) {
			for e := range entries {
				yield(e)
			}
		}) {
			w.must(err)
			if r.URL == blogURL+soup {
				entries <- crawl.Entry{URL: blogURL + stew}
				close(entries)
			}
		}
		w.saw(robotsTxt, soup, stew)
	})
}

func TestLeavingTheLoopStopsEverySite(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		endless := func(yield func(crawl.Entry) bool) {
			for i := 0; yield(crawl.Entry{URL: fmt.Sprintf("https://blog%d.example%s-%d", i%3, soup, i)}); i++ {
				time.Sleep(time.Millisecond)
			}
		}
		for _, err := range w.index.Refresh(w.Context(), endless) {
			w.must(err)
			break
		}
		sent := len(w.log())
		if time.Sleep(time.Hour); len(w.log()) != sent || sent > 6 {
			w.Errorf("%d requests at the break:\n%s", sent, w.log())
		}
	})
}

func TestCancelledRefreshAnswersForEveryEntry(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		ctx, cancel := context.WithCancel(w.Context())
		time.AfterFunc(1500*time.Millisecond, cancel)
		got := w.gather(w.index.Refresh(ctx, func(yield func(crawl.Entry) bool) {
			_ = yield(crawl.Entry{URL: blogURL + soup}) && yield(crawl.Entry{URL: blogURL + stew}) && yield(crawl.Entry{URL: blogURL + tart})
			<-w.Context().Done() // like standard input, with nobody typing
		}))
		w.found(got, soup)
		for ref, want := range map[string]crawl.State{stew: crawl.Later, tart: crawl.Later, "": crawl.Stopped} {
			if r := w.of(got, ref); r.State != want || !errors.Is(r.err, context.Canceled) {
				w.Errorf("%q: state %q, error %v", ref, r.State, r.err)
			}
		}
	})
}
