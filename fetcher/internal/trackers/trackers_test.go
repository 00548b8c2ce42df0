package trackers_test

import (
	"net/url"
	"testing"

	"github.com/politefetch/politefetch/fetcher/internal/trackers"
)

func check(t *testing.T, match func(*url.URL) bool, want bool, urls ...string) {
	t.Helper()
	for _, raw := range urls {
		u, err := url.Parse(raw)
		if err != nil {
			t.Fatal(err)
		}
		if match(u) != want {
			t.Errorf("%s: tracker = %v, want %v", raw, !want, want)
		}
	}
}

func TestV9_KnownByHostPathOrTag(t *testing.T) {
	check(t, trackers.Known, true,
		"https://www.google-analytics.com/x.js", "https://GoogleTagManager.com.:443/", "https://a.b.doubleclick.net/",
		"https://ads.adthrive.com/sites/1/ads.min.js", "https://www.clarity.ms/tag/abc", "https://bat.bing.com/p",
		"https://static.cloudflareinsights.com/v1", "https://analytics.tiktok.com/x", "https://www.facebook.com/tr?id=1",
		"https://diner.example/gtag/js", "https://diner.example/stats//Matomo.js?v=2", "https://diner.example/%67tm.js",
		"https://diner.example/m/x7?id=GTM-AB12CD3", "https://diner.example/p?id=1&ev=PageView",
		"https://diner.example/_vercel/insights/script.js", "https://diner.example/api/analytics/collect")
}

func TestV9_OtherScriptsAreNotTrackers(t *testing.T) {
	check(t, trackers.Known, false,
		"https://cdn.jsdelivr.net/npm/vue", "https://cdnjs.cloudflare.com/a.js", "https://ajax.googleapis.com/a.js",
		"https://maps.googleapis.com/maps/api/js", "https://cdn.apple-mapkit.com/mk.js", "https://www.bing.com/api/maps/mapcontrol",
		"https://static.parastorage.com/a.js", "https://assets.squarespace.com/a.js", "https://cdn.contentful.com/spaces/1",
		"https://notdoubleclick.net/", "https://diner.example/js/omega.js", "https://diner.example/blog/collections.json",
		"https://diner.example/api/store?id=DC-12", "https://diner.example/tr/menu.json", "https://www.facebook.com/translations")
}

func TestAdd(t *testing.T) {
	var l trackers.List
	for _, pattern := range []string{"Stats.example", " *.ads.example ", "/count.js", "cdn.example/pixel/"} {
		if err := l.Add(pattern); err != nil {
			t.Fatal(err)
		}
	}
	check(t, l.Match, true, "http://stats.example:81/a", "http://ads.example", "http://x.ads.example", "http://a.example/js/count.js", "http://cdn.example/pixel/1.js")
	check(t, l.Match, false, "http://x.stats.example", "http://a.example/account.js", "http://cdn.example/lib.js", "http://a.example/pixel/1.js")
	for _, pattern := range []string{"", "/", "*", "*.", "https://stats.example", "stats.example:80", "/a/*.js", "/a?b"} {
		if l.Add(pattern) == nil {
			t.Errorf("Add(%q) succeeded", pattern)
		}
	}
}
