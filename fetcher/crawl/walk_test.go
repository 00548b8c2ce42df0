package crawl_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

// byText follows every link, and ranks those whose text is a number by it.
func byText(step crawl.Step) (links []crawl.Link) {
	for _, a := range step.Page.Document().Links() {
		rank, _ := strconv.ParseFloat(a.Text, 64)
		links = append(links, crawl.Link{URL: a.URL, Rank: rank})
	}
	return links
}

// walk returns the errors of the steps, by URL.
func (w *world) walk(walk crawl.Walk, f *crawl.Frontier) map[string]error {
	walk.Fetcher, walk.Follow = w.client, byText
	errs := map[string]error{}
	for step, err := range walk.Steps(w.Context(), f) {
		errs[step.URL] = err
	}
	return errs
}

func TestWalkGoesByRankThenNearness(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/*", "").Page("/", `<a href="/low">1</a><a href="/high">5</a><a href="/near">2</a><a href="/late">0</a>`)
		w.Page("/high", `<a href="/far">2</a><a href="/late">4</a>`)
		f := crawl.NewFrontier(blogURL)
		w.walk(crawl.Walk{}, f)
		w.saw(robotsTxt, "/", "/high", "/late", "/near", "/far", "/low")
		if f.Err() != nil || f.Left() != 0 {
			w.Errorf("a whole walk ends with %v and %d links left", f.Err(), f.Left())
		}
	})
}

func TestWalkReadsEachPageOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/", listOf("/a?x=1&y=2", "/a/?y=2&x=1#top", "http://www.soup.example/a?x=1&y=2&utm_source=z", "/a?x=1&y=2&PHPSESSID=9",
			"/index.html", "/old", "/moved", "/b", "mailto:cook@soup.example"))
		w.Page("/*", "").Handle("/old", fetchertest.Redirect("/")).Handle("/moved", fetchertest.Redirect("/b"))
		if errs := w.walk(crawl.Walk{}, crawl.NewFrontier(blogURL)); len(errs) != 3 {
			w.Errorf("steps %v, want one for each of three pages", errs)
		}
		w.saw(robotsTxt, "/", "/a?x=1&y=2", "/old", "/moved", "/b")
	})
}

func TestOnlyASeedMayRedirectOffItsSite(t *testing.T) {
	inWorld(t, func(w *world) {
		w.use(fetcher.SiteVisit())
		w.Handle("old.example/", fetchertest.Redirect(blogURL)).Page("/", listOf("/away", "/here", "https://old.example/x"))
		w.Handle("/away", fetchertest.Redirect("https://other.example/")).Page("/here", "")
		errs := w.walk(crawl.Walk{}, crawl.NewFrontier("old.example"))
		w.saw(robotsTxt, "/", robotsTxt, "/", "/away", "/here")
		if !errors.Is(errs[blogURL+"/away"], fetcher.ErrRefused) {
			w.Errorf("errors %v, want /away refused", errs)
		}
	})
}

func TestShorterWayBringsPagesIntoReach(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/", `<a href="/a">9</a><a href="/list">1</a>`).Page("/a", `<a href="/b">9</a>`).Page("/b", `<a href="/c">9</a>`)
		w.Page("/c", `<a href="/d">9</a>`).Page("/d", `<a href="/e">9</a>`).Page("/list", `<a href="/c">9</a>`)
		w.walk(crawl.Walk{}, crawl.NewFrontier(blogURL))
		w.saw(robotsTxt, "/", "/a", "/b", "/c", "/list", "/d")
	})
}

func TestWalkAsksForNoPartOfARedirectChainTwice(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/", listOf("/a", "/b", "/c")).Handle("/a", fetchertest.Redirect("/b")).Handle("/b", fetchertest.Redirect("/c")).Page("/c", "")
		w.walk(crawl.Walk{}, crawl.NewFrontier(blogURL))
		w.saw(robotsTxt, "/", "/a", "/b", "/c")
	})
}

func TestShorterWayMayBeARedirect(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/", `<a href="/a">9</a><a href="/old">1</a>`).Page("/a", `<a href="/b">9</a>`).Page("/b", `<a href="/c">9</a>`)
		w.Page("/c", `<a href="/d">9</a>`).Page("/d", "").Handle("/old", fetchertest.Redirect("/c"))
		w.walk(crawl.Walk{}, crawl.NewFrontier(blogURL))
		w.saw(robotsTxt, "/", "/a", "/b", "/c", "/old", "/d")
	})
}

func TestI9_RequestThatIsCutShortCounts(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/*", "").Page("/", listOf("/a", "/b")).Handle("/a", fetchertest.InTurn(fetchertest.Slow(10*time.Second, dishes), dishes))
		walk, f := crawl.Walk{Fetcher: w.client, Follow: byText, MaxPages: 3}, crawl.NewFrontier(blogURL)
		ctx, cancel := context.WithCancel(w.Context())
		time.AfterFunc(5*time.Second, cancel)
		for step, err := range walk.Steps(ctx, f) {
			if (err != nil) != (step.Depth == 1) {
				w.Errorf("%s: %v", step.URL, err)
			}
		}
		w.walk(walk, f)
		w.saw(robotsTxt, "/", "/a", "/a")
	})
}

func TestI9_FailedPagesCountButUnsentOnesDoNot(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Robots("User-agent: *\nDisallow: /private").Page("/", listOf("/private/1", "/private/2", "/missing", "/a", "/b")).Page("/a", "")
		f := crawl.NewFrontier(blogURL)
		w.walk(crawl.Walk{MaxPages: 3}, f)
		w.saw(robotsTxt, "/", "/missing", "/a")
		if !errors.Is(f.Err(), crawl.ErrCapped) || f.Left() != 0 {
			w.Errorf("ended with %v and %d left, want ErrCapped and none", f.Err(), f.Left())
		}
	})
}

func TestI9_QueueKeepsItsBest(t *testing.T) {
	inWorld(t, func(w *world) {
		page := ""
		for i := range 500 {
			page += fmt.Sprintf(`<a href="/%d">%[1]d</a>`, i*7%500)
		}
		w.Page("/*", "").Page("/", page)
		f := crawl.NewFrontier(blogURL)
		for _, err := range (crawl.Walk{Fetcher: w.client, Follow: byText, MaxQueue: 3}).Steps(w.Context(), f) {
			w.must(err)
			if f.Left() > 3 {
				w.Errorf("%d links wait, want 3 at most", f.Left())
			}
		}
		w.saw(robotsTxt, "/", "/499", "/498", "/497")
		if !errors.Is(f.Err(), crawl.ErrCapped) {
			w.Errorf("ended with %v, want ErrCapped", f.Err())
		}
	})
}

func TestWalkGivesUpOnAFailingSite(t *testing.T) {
	for name, c := range map[string]struct {
		answer   http.Handler
		requests int
		resume   bool
	}{
		"bot checks": {fetchertest.BotCheck(403), 2, false},
		"an outage":  {fetchertest.Status(500), 6, true},
		"a paywall":  {fetchertest.Status(402), 30, false},
		"a ban":      {fetchertest.Status(403), 30, false},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				var home string
				for i := range 40 {
					home += linksTo(fmt.Sprint("/page-", i))
				}
				w.Handle("/*", c.answer).Page("/", home)
				f := crawl.NewFrontier(blogURL)
				w.walk(crawl.Walk{}, f)
				if got := len(w.log()) - 2; got != c.requests || !errors.Is(f.Err(), crawl.ErrGaveUp) || (f.Left() > 0) != c.resume {
					w.Errorf("%d failed requests, then %v with %d left", got, f.Err(), f.Left())
				}
			})
		})
	}
}

func TestSavedFrontierGoesOnWhereItStopped(t *testing.T) {
	inWorld(t, func(w *world) {
		policy := fetcher.Indexing()
		policy.MaxWait = time.Minute
		w.use(policy)
		w.Page("/*", listOf("/", "/a")).Page("/", listOf("/a", "/busy", "/b", "/broken")).Handle("/broken", fetchertest.Status(500))
		w.Handle("/busy", fetchertest.InTurn(fetchertest.Status(429, "Retry-After", "3000"), fetchertest.HTML("")))

		f := crawl.NewFrontier(blogURL)
		for runs := 0; f.Left() > 0 && runs < 10; runs++ {
			w.walk(crawl.Walk{}, f)
			saved, err := f.MarshalBinary()
			if f = new(crawl.Frontier); err != nil || f.UnmarshalBinary(saved) != nil {
				w.Fatalf("the frontier does not survive saving: %v", err)
			}
			time.Sleep(time.Hour)
		}
		w.saw(robotsTxt, "/", "/a", "/busy", "/busy", "/b", "/broken", "/broken", "/broken")
		if at := w.log().Arrivals(); at[4]-at[3] < 3000*time.Second {
			w.Errorf("the site was asked during its Retry-After:\n%s", w.log())
		}
		if err := f.UnmarshalBinary([]byte("soup")); err == nil {
			w.Error("junk was taken for a frontier")
		}
	})
}

func TestLeavingTheLoopStopsTheWalk(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/*", listOf("/a", "/b"))
		var depths []int
		for step, err := range (crawl.Walk{Fetcher: w.client, Follow: byText}).Steps(w.Context(), crawl.NewFrontier(blogURL)) {
			w.must(err)
			if depths = append(depths, step.Depth); len(depths) == 2 {
				break
			}
		}
		time.Sleep(time.Hour)
		w.saw(robotsTxt, "/", "/a")
		if !slices.Equal(depths, []int{0, 1}) {
			w.Errorf("depths %v", depths)
		}
	})
}

func TestPausedWalkGoesOnFromARedirectsTarget(t *testing.T) {
	inWorld(t, func(w *world) {
		policy := fetcher.Indexing()
		policy.MaxWait = time.Minute
		w.use(policy)
		w.Robots("User-agent: *\nCrawl-delay: 600").Handle("/", fetchertest.Redirect("/home")).Page("/home", "")
		f := crawl.NewFrontier(blogURL)
		for range 5 {
			w.walk(crawl.Walk{}, f)
			time.Sleep(time.Hour)
		}
		w.saw(robotsTxt, "/", "/home")
	})
}
