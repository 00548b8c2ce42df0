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

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

func TestI6_OnlyEnabledHostsAreWalked(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, blogURL+":8443"+stew))
		w.index.Hosts = []string{"WWW.soup.example:443"}
		others := []string{"https://other.example/", "https://sub.soup.example/", blogURL + ":8443/", "ftp://soup.example/", ""}
		got := w.discover(append(others, listing)...)
		w.found(got, soup)
		w.saw(robotsTxt, listing, soup)
		for _, seed := range others {
			if r := w.of(got, seed); !errors.Is(r.err, fetcher.ErrRefused) || r.Depth != 0 {
				w.Errorf("%q: %v, want a refusal", seed, r.err)
			}
		}
	})
}

func TestI6_NoHostIsEnabledByDefault(t *testing.T) {
	inWorld(t, func(w *world) {
		w.index.Hosts = nil
		for _, got := range []results{w.discover(listing), w.feed(listing), w.gather(w.index.Continue(w.Context(), crawl.NewFrontier(blogURL+listing)))} {
			if r := w.of(got, listing); !errors.Is(r.err, fetcher.ErrRefused) {
				w.Errorf("got %v, want a refusal", r.err)
			}
		}
		w.saw()
	})
}

func TestI7_ThreeLinksDeepAndNoMore(t *testing.T) {
	inWorld(t, func(w *world) {
		chain := []string{soup, stew, tart, cake}
		w.Handle("/*", dishes).Page(listing, listOf(soup))
		for i, p := range chain[:3] {
			w.Page(p, dish{path: p, body: linksTo(chain[i+1], listing)}.html())
		}
		got := w.discover(listing)
		w.found(got, soup, stew, tart)
		w.saw(robotsTxt, listing, soup, stew, tart)
		if len(got) != 3 || w.of(got, tart).Depth != 3 {
			w.Errorf("got %+v", got)
		}
	})
}

func TestI7_RecipesFirstThenListsAndNoTraps(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/*", "").Handle("/recipes/*", dishes).Page("/", listOf("/news/we-moved", "/category/soups/", "/tag/leeks/", "/?s=soup",
			"/2031/05/", "/cart", soup+"?replytocom=4", soup+".jpg", soup))
		w.found(w.discover("/"), soup)
		w.saw(robotsTxt, "/", soup, "/category/soups/", "/news/we-moved")
	})
}

func TestOneRecipeUnderSeveralURLsIsOneResult(t *testing.T) {
	canonical := func(to string) string { return `<link rel="canonical" href="` + to + `">` }
	inWorld(t, func(w *world) {
		w.Page(listing, listOf(soup, "/recipes/copy-of-leek-soup", "/recipes/leek-soup-for-eight", "/recipes/old-leek-soup", stew, tart))
		w.Page(soup, dish{path: soup}.html()).Page("/recipes/copy-of-leek-soup", dish{path: soup}.html())
		w.Page("/recipes/leek-soup-for-eight", dish{path: soup, extra: "2 cups stock", head: canonical(soup)}.html())
		w.Handle("/recipes/old-leek-soup", fetchertest.Redirect(soup))
		// A template's mistake must not make two recipes one.
		w.Page(stew, dish{path: stew, head: canonical("/")}.html()).Page(tart, dish{path: tart, head: canonical("/")}.html())
		w.found(w.discover(soup, listing), soup, stew, tart)
		if n := len(w.log().Path(soup)); n > 1 {
			w.Errorf("%s was requested %d times", soup, n)
		}
	})
}

func TestCanonicalTargetGoesLastButIsNotLost(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page("/category/stews/", "")
		w.Page(soup, dish{path: soup, extra: "1 potato", head: `<link rel="canonical" href="` + stew + `">`, body: linksTo(stew, "/category/stews/")}.html())
		w.found(w.discover(soup), soup, stew)
		w.saw(robotsTxt, soup, "/category/stews/", stew)
	})
}

func TestI8_DiscoveryKeepsRobotsForSevenDays(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, stew)).Robots("User-agent: *\nDisallow: " + stew)
		w.found(w.discover(listing), soup)
		w.Robots("User-agent: *\nDisallow: " + soup)
		time.Sleep(7*24*time.Hour - time.Minute)
		w.found(w.discover(listing), soup)
		time.Sleep(time.Minute)
		w.found(w.discover(listing), stew)
		w.saw(robotsTxt, listing, soup, listing, soup, robotsTxt, listing, stew)
	})
}

func TestUnreachableRobotsStopsDiscoveryForNow(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Handle(robotsTxt, fetchertest.Status(500))
		if r := w.of(w.discover(listing), listing); r.State != crawl.Later || errors.Is(r.err, fetcher.ErrDisallowed) {
			w.Errorf("state %q, error %v; want later", r.State, r.err)
		}
		w.saw(robotsTxt)
	})
}

func TestI9_EndlessSiteEndsAtTheBatchCap(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			page := dish{path: r.URL.Path}
			for i := range 50 {
				page.body += linksTo(fmt.Sprintf("%s-%d", r.URL.Path, i))
			}
			fetchertest.HTML(page.html()).ServeHTTP(out, r)
		}))
		w.index.MaxPages = 20
		got := w.discover(soup, stew)
		if last := got[len(got)-1]; len(got) != 21 || !errors.Is(last.err, crawl.ErrCapped) || !strings.Contains(last.err.Error(), "20 pages") {
			w.Errorf("%d results, the last with %v; want 20 recipes and word of the cap", len(got), last.err)
		}
		if n := len(w.log()); n != 21 || len(w.log().Path(stew)) != 1 {
			w.Errorf("want robots.txt and 20 pages, both seeds among them:\n%s", w.log())
		}
	})
}

func TestI9_SeedBeyondTheCapIsReported(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes)
		w.index.MaxPages = 1
		got := w.gather(w.index.Discover(w.Context(), func(yield func(string) bool) {
			yield(blogURL + soup)
			time.Sleep(time.Hour) // the site's walk has long ended
			yield(blogURL + stew)
		}))
		w.saw(robotsTxt, soup)
		if r := w.of(got, stew); !errors.Is(r.err, crawl.ErrCapped) {
			w.Errorf("got %v, want ErrCapped", r.err)
		}
	})
}

func TestI9_RedirectsCountTowardsTheBatch(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf("/old"+soup, "/old"+stew)).Handle("/old"+soup, fetchertest.Redirect(soup))
		w.Handle("/old"+stew, fetchertest.Redirect(stew))
		w.index.MaxPages = 4
		got := w.discover(listing)
		w.found(got, soup)
		w.saw(robotsTxt, listing, "/old"+soup, soup, "/old"+stew)
		if len(got) != 2 || !errors.Is(got[1].err, crawl.ErrCapped) {
			w.Errorf("got %+v, want the recipe and word of the cap", got)
		}

		w.index.MaxPages = 1
		w.found(w.discover("/old"+stew), stew)
	})
}

func TestEachSeedThatFailsGetsAResult(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page(listing, listOf(soup))
		got := w.gather(w.index.Discover(w.Context(), func(yield func(string) bool) {
			_ = yield(blogURL+listing) && yield(blogURL+stew) && yield(blogURL+stew+"#top")
			time.Sleep(time.Hour)
			yield("http://" + blogHost + soup) // which has failed as a link by now
		}))
		w.saw(robotsTxt, listing, stew, soup)
		for _, seed := range []string{stew, stew + "#top", "http://" + blogHost + soup} {
			if r := w.of(got, seed); !errors.Is(r.err, fetcher.ErrHTTP) || r.Depth != 0 {
				w.Errorf("%s: got %v at depth %d, want the 404", seed, r.err, r.Depth)
			}
		}
	})
}

func TestI12_NoDownloadsOrScriptTemplates(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, `<a download href="`+stew+`">Save</a><template><p><a href="/recipes/{{slug}}">Soup</a></p></template>`+
			`<div><template shadowrootmode="open">`+linksTo(soup)+`</template></div>`)
		w.discover(listing)
		w.saw(robotsTxt, listing, soup)
	})
}

func TestI9_PageFullOfLinks(t *testing.T) {
	inWorld(t, func(w *world) {
		var page strings.Builder
		for i := range 30_000 {
			fmt.Fprintf(&page, "<a href=/x%05d></a>", i)
		}
		w.Page("/*", "").Handle("/recipes/*", dishes).Page(listing, page.String()+linksTo(soup))
		w.index.MaxPages = 3
		f := crawl.NewFrontier(blogURL + listing)
		var got results
		for r, err := range w.index.Continue(w.Context(), f) {
			if got = append(got, result{r, err}); f.Left() > 5000 {
				w.Errorf("%d links wait", f.Left())
			}
		}
		w.found(got, soup)
		w.saw(robotsTxt, listing, soup, "/x00000")
	})
}

func TestI9_MillionLinksGetAClearMessage(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page(soup, dish{path: soup, body: linksTo(listing)}.html()).Page(listing, strings.Repeat("<a href=a>", 1_000_000))
		got := w.discover(soup)
		w.found(got, soup)
		if r := w.of(got, listing); r.err == nil || !strings.Contains(r.err.Error(), "more than") {
			w.Errorf("got %v, want the limit named", r.err)
		}
	})
}

func TestI9_SitesRunSideBySideUpToACap(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup))
		var seeds []string
		for i := range 6 {
			w.index.Hosts = append(w.index.Hosts, fmt.Sprintf("blog%d.example", i))
			seeds = append(seeds, fmt.Sprintf("https://blog%d.example%s", i, listing))
		}
		w.index.MaxSites = 3
		began := time.Now()
		w.found(w.discover(seeds...), slices.Repeat([]string{soup}, 6)...)
		if took := time.Since(began); took != 4*time.Second {
			w.Errorf("took %v, want two rounds of two seconds:\n%s", took, w.log())
		}
	})
}

func TestI11_DiscoveryStaysOnItsSite(t *testing.T) {
	const other = "https://other.example"
	inWorld(t, func(w *world) {
		w.use(fetcher.Policy{}) // which would follow a redirect anywhere
		w.index.Hosts = append(w.index.Hosts, "other.example")
		w.Handle("/*", dishes).Page(listing, listOf(other+tart, soup, stew)).Handle(blogHost+"/away", fetchertest.Redirect(other+cake))
		w.Page(soup, dish{path: soup, head: `<link rel="canonical" href="` + other + soup + `">`}.html())
		w.Handle(blogHost+stew, fetchertest.Redirect(other+stew))
		got := w.discover(listing, "/away")
		w.found(got, soup)
		if canonical := w.of(got, soup).Recipe.CanonicalURL; canonical != other+soup {
			w.Errorf("canonical link %q, want it recorded", canonical)
		}
		if log := w.log().Host("other.example"); len(log) > 0 {
			w.Errorf("the other site saw:\n%s", log)
		}
	})
}

func TestI12_NoFormsScriptsOrWalls(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, stew, tart)+
			`<script src="/app.js"></script><script>fetch("`+cake+`")</script><form action="`+cake+`"><input name="q"></form>`)
		w.Page(soup, strings.Replace(dish{path: soup, body: linksTo(cake)}.html(), `"author"`, `"isAccessibleForFree": false, "author"`, 1))
		w.Handle(stew, fetchertest.BotCheck(503))
		got := w.discover(listing)
		w.found(got, tart)
		if len(w.log()) != 5 || !errors.Is(w.of(got, soup).err, fetcher.ErrLogin) || !errors.Is(w.of(got, stew).err, fetcher.ErrChallenge) {
			w.Errorf("got %+v\n%s", got, w.log())
		}
	})
}

func TestI13_OperatorSlowsThenStopsARunningWalk(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, stew, tart, cake))
		set := func(s hostlimit.Setting) {
			if err := w.client.SetHost(context.Background(), blogHost, s); err != nil {
				w.Error(err)
			}
		}
		// Both come while a request is waiting for its turn.
		time.AfterFunc(2500*time.Millisecond, func() { set(hostlimit.Setting{Gap: time.Minute}) })
		time.AfterFunc(90*time.Second, func() { set(hostlimit.Setting{Off: true}) })
		got := w.discover(listing)
		want := []time.Duration{0, time.Second, 2 * time.Second, 62 * time.Second}
		if last := got[len(got)-1]; !slices.Equal(w.log().Arrivals(), want) || !errors.Is(last.err, hostlimit.ErrOff) {
			w.Errorf("ended with %v; want requests at %v:\n%s", last.err, want, w.log())
		}
	})
}

func TestI15_Nofollow(t *testing.T) {
	for name, page := range map[string]http.Handler{
		"meta":   fetchertest.HTML(robotsMeta("NOFOLLOW") + listOf(soup)),
		"none":   fetchertest.HTML(robotsMeta("none") + listOf(soup)),
		"ours":   fetchertest.HTML(`<meta name="pantrybot" content="nofollow">` + listOf(soup)),
		"header": fetchertest.HTML(listOf(soup), "X-Robots-Tag", "nofollow"),
		"link":   fetchertest.HTML(`<a rel="noopener,NoFollow" href="` + soup + `">Leek soup</a>`),
		"kinds":  fetchertest.HTML(`<a rel="ugc" href="` + soup + `">Leek soup</a><a rel="sponsored" href="` + stew + `">Bean stew</a>`),
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.Handle("/*", dishes).Handle(listing, page)
				w.found(w.discover(listing))
				w.saw(robotsTxt, listing)
			})
		})
	}
}

func TestI15_NoindexPagesStillLeadOn(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, robotsMeta("noindex, follow")+listOf(soup))
		w.Page(soup, dish{path: soup, head: robotsMeta("noindex"), body: linksTo(stew)}.html())
		got := w.discover(listing)
		w.found(got, stew)
		if r := w.of(got, soup); len(got) != 2 || r.State != crawl.Gone || r.Recipe != nil {
			w.Errorf("got %+v, want the soup gone and no word of the list", got)
		}
	})
}

func TestI15_SearchNoKeepsDiscoveryOut(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup)).Robots("User-agent: *\nContent-Signal: search=no\nAllow: /")
		if r := w.of(w.discover(listing), listing); !errors.Is(r.err, fetcher.ErrDisallowed) {
			w.Errorf("got %v", r.err)
		}
		w.saw(robotsTxt)
	})
}

func TestKnownRecipesGoLast(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, "/category/stews/")).Page("/category/stews/", listOf(stew))
		w.index.Known = func(url string) bool { return url == blogURL+soup }
		w.discover(listing)
		w.saw(robotsTxt, listing, "/category/stews/", stew, soup)
	})
}

func TestContinueKeepsCapsAndResultsAcrossCalls(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Page(listing, listOf(soup, soup+"-2", soup+"-3", soup+"-4", soup+"-5")).Page(soup+"-2", dish{path: soup}.html())
		w.index.MaxPages = 5
		var got results
		for f := crawl.NewFrontier(blogURL + listing); f.Left() > 0; {
			for r, err := range w.index.Continue(w.Context(), f) {
				got = append(got, result{r, err})
				break
			}
			saved, _ := f.MarshalBinary()
			if err := f.UnmarshalBinary(saved); err != nil {
				w.Fatal(err)
			}
		}
		w.found(got, soup, soup+"-3", soup+"-4")
		w.saw(robotsTxt, listing, soup, soup+"-2", soup+"-3", soup+"-4")
	})
}

func TestCanonicalLinkJoinsARecipeThatHasTwoTitles(t *testing.T) {
	inWorld(t, func(w *world) {
		head := `<link rel="canonical" href="` + soup + `">`
		w.Handle("/*", dishes).Page(listing, listOf(soup+"-for-two", soup, stew))
		w.Page(soup+"-for-two", dish{path: soup + "-for-two", head: head}.html())
		w.Page(stew, dish{path: stew, extra: "1 cup beans", head: head}.html()) // a wrong link in the site's template
		w.found(w.discover(listing), soup+"-for-two", stew)
	})
}
