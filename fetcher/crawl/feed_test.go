package crawl_test

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func (w *world) feed(feeds ...string) results {
	return w.gather(w.index.Feed(w.Context(), slices.Values(absolute(feeds)), feed.Links))
}

func rssText(refs ...string) string {
	text := `<rss version="2.0"><channel>`
	for _, ref := range refs {
		text += "<item><link>" + ref + "</link></item>"
	}
	return text + "</channel></rss>"
}

// rssOf serves a feed as WordPress does, marked noindex.
func rssOf(refs ...string) http.Handler {
	return fetchertest.Respond(200, rssText(refs...), "Content-Type", "application/rss+xml", "X-Robots-Tag", "noindex, follow")
}

func TestI14_FeedsGiveRecipesWithCanonicalLinks(t *testing.T) {
	for name, answer := range map[string]http.Handler{
		"RSS": rssOf(soup+"?utm_source=rss", "/news/we-moved", stew),
		"Atom": fetchertest.File("application/atom+xml", `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="`+soup+`"/></entry>
			<entry><link href="/news/we-moved"/></entry><entry><link href="`+stew+`"/></entry></feed>`),
		"JSON":        fetchertest.File("application/feed+json", `{"items": [{"url": "`+soup+`"}, {"url": "/news/we-moved"}, {"url": "`+stew+`"}]}`),
		"mislabelled": fetchertest.HTML(rssText(soup, "/news/we-moved", stew)),
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				w.Robots("User-agent: *\nCrawl-delay: 4").Handle("/*", dishes).Handle("/feed", answer).Page("/news/we-moved", listOf(tart))
				w.Page(soup, dish{path: soup, head: `<link rel="canonical" href="https://partner.example/leek">`, body: linksTo(tart)}.html())
				got := w.feed("/feed")
				w.found(got, soup, stew)
				w.saw(robotsTxt, "/feed", soup, "/news/we-moved", stew)
				if r := w.of(got, soup); len(got) != 3 || r.Recipe.CanonicalURL != "https://partner.example/leek" || w.log().MinGap() != 5*time.Second {
					w.Errorf("got %+v\n%s", got, w.log())
				}
			})
		})
	}
}

func TestI14_FeedKeepsTheHostRules(t *testing.T) {
	inWorld(t, func(w *world) {
		const elsewhere = "https://other.example" + tart
		w.Robots("User-agent: *\nDisallow: "+stew).Handle("/*", dishes).Handle("/feed", rssOf(elsewhere, stew, cake, soup, soup+"-2", soup+"-3"))
		w.index.MaxPages = 3
		w.index.Known = func(url string) bool { return url == blogURL+cake }
		got := w.feed("/feed", "/second-feed")
		w.saw(robotsTxt, "/feed", soup, soup+"-2")
		for ref, want := range map[string]error{
			elsewhere: fetcher.ErrRefused, stew: fetcher.ErrDisallowed, "": crawl.ErrCapped, "/second-feed": crawl.ErrCapped,
		} {
			if r := w.of(got, ref); !errors.Is(r.err, want) {
				w.Errorf("%q: got %v, want %v", ref, r.err, want)
			}
		}
	})
}

func TestI15_FeedThatSaysNofollow(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/feed", fetchertest.Respond(200, rssText(soup), "Content-Type", "text/xml", "X-Robots-Tag", "nofollow"))
		if r := w.of(w.feed("/feed"), "/feed"); !errors.Is(r.err, fetcher.ErrDisallowed) {
			w.Errorf("got %v", r.err)
		}
		w.saw(robotsTxt, "/feed")
	})
}

func TestBrokenFeedSaysSoAndKeepsWhatItHas(t *testing.T) {
	inWorld(t, func(w *world) {
		text := rssText(soup, stew)
		w.Handle("/*", dishes).Handle("/cut", fetchertest.File("text/xml", text[:len(text)-35])).Page("/page", listOf(tart))
		got := w.feed("/cut", "/page")
		w.found(got, soup)
		if cut, page := w.of(got, "/cut").err, w.of(got, "/page").err; !errors.Is(cut, feed.ErrPartial) || !errors.Is(page, feed.ErrNotFeed) {
			w.Errorf("got %v and %v", cut, page)
		}
	})
}

func TestI14_NextPollAsksOnlyForWhatMayHaveChanged(t *testing.T) {
	inWorld(t, func(w *world) {
		entries := map[string]struct {
			answer http.Handler
			want   crawl.State
		}{
			soup:        {dishes, crawl.Found},
			soup + "-2": {fetchertest.HTML(dish{path: soup}.html()), crawl.Skipped},
			"/news":     {fetchertest.HTML("We have moved."), crawl.Skipped},
			"/dead":     {fetchertest.Status(404), crawl.Skipped},
			"/hidden":   {fetchertest.HTML(dish{path: tart, head: robotsMeta("noindex")}.html()), crawl.Skipped},
			"/paid":     {fetchertest.HTML(dish{path: cake, head: paywall}.html()), crawl.Skipped},
			"/podcast":  {fetchertest.File("audio/mpeg", "ID3"), crawl.Skipped},
			"/away":     {fetchertest.Redirect("https://other.example/"), crawl.Skipped},
			"/down":     {fetchertest.Status(500), crawl.Later},
			"/guarded":  {fetchertest.BotCheck(403), crawl.Later},
			"/private":  {dishes, crawl.Gone},
		}
		w.Robots("User-agent: *\nDisallow: /private").Handle("/feed", rssOf(slices.Sorted(maps.Keys(entries))...))
		for ref, entry := range entries {
			w.Handle(ref, entry.answer)
		}
		got, known := w.feed("/feed"), map[string]bool{}
		for ref, entry := range entries {
			r := w.of(got, ref)
			if r.State != entry.want || (r.Recipe != nil) != (r.State == crawl.Found) {
				w.Errorf("%s: %q with %v, want %q", ref, r.State, r.err, entry.want)
			}
			known[r.URL] = r.State == crawl.Found || r.State == crawl.Skipped
		}

		before := len(w.log())
		w.index.Known = func(url string) bool { return known[url] }
		w.feed("/feed")
		if got, want := w.log()[before:].Paths(), []string{"/feed", "/down", "/guarded"}; !slices.Equal(got, want) {
			w.Errorf("the next poll asked for %q, want %q", got, want)
		}
	})
}

func TestI9_FeedsRedirectCountsTowardsTheBatch(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Handle("/*", dishes).Handle("/rss", fetchertest.Redirect("/feed")).Handle("/feed", rssOf(soup, stew))
		w.index.MaxPages = 3
		w.feed("/rss")
		w.saw(robotsTxt, "/rss", "/feed", soup)
	})
}

func TestPageGivenAsAFeedNamesTheFeed(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page("/", `<head><link rel="stylesheet" href="/a.css"><link rel="alternate" type="application/rss+xml" href="/?feed=rss2"></head>Soup`)
		err := w.of(w.feed("/"), "/").err
		if text := err.Error(); !errors.Is(err, feed.ErrNotFeed) || !strings.HasPrefix(text, blogURL) || !strings.Contains(text, blogURL+"/?feed=rss2") {
			w.Errorf("got %v", err)
		}
	})
}
