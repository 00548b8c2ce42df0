package crawl_test

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

const (
	blogHost = "soup.example"
	blogURL  = "https://" + blogHost

	robotsTxt = "/robots.txt"
	listing   = "/recipes/"
	soup      = "/recipes/leek-soup"
	stew      = "/recipes/bean-stew"
	tart      = "/recipes/plum-tart"
	cake      = "/recipes/honey-cake"

	blurb = "A plain dish for a cold weeknight."
)

// A world is a site in memory, and an index that may read it, on fake time.
type world struct {
	*testing.T
	*fetchertest.Site
	client *fetcher.Client
	index  crawl.Index
}

func inWorld(t *testing.T, test func(w *world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, Site: fetchertest.NewSite()}
		w.index.Hosts = []string{blogHost}
		w.use(fetcher.Indexing())
		test(w)
	})
}

func (w *world) use(policy fetcher.Policy) {
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"}, Policy: policy, Base: w.Site,
	})
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() { client.Close() })
	w.client, w.index.Fetcher = client, client
}

func (w *world) log() fetchertest.Log { return w.Site.Log() } //nolint:staticcheck // testing.T has a Log too

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// saw checks the whole access log.
func (w *world) saw(paths ...string) {
	w.Helper()
	if got := w.log().Paths(); !slices.Equal(got, paths) {
		w.Errorf("the site saw %q, want %q", got, paths)
	}
}

func absolute(refs []string) (urls []string) {
	for _, ref := range refs {
		if strings.HasPrefix(ref, "/") {
			ref = blogURL + ref
		}
		urls = append(urls, ref)
	}
	return urls
}

func (w *world) discover(seeds ...string) results {
	return w.gather(w.index.Discover(w.Context(), slices.Values(absolute(seeds))))
}

func (w *world) refresh(refs ...string) results {
	var entries []crawl.Entry
	for _, link := range absolute(refs) {
		entries = append(entries, crawl.Entry{URL: link})
	}
	return w.again(entries...)
}

func (w *world) again(entries ...crawl.Entry) results {
	return w.gather(w.index.Refresh(w.Context(), slices.Values(entries)))
}

type result struct {
	crawl.Result
	err error
}

type results []result

func (w *world) gather(all iter.Seq2[crawl.Result, error]) (got results) {
	for r, err := range all {
		sound := r.State == crawl.Found || r.State == crawl.Changed || r.State == crawl.Unchanged
		if (err == nil) != sound || (r.URL == "" && !errors.Is(err, fetcher.ErrBadLink)) != (r.State == crawl.Stopped) {
			w.Errorf("%q: state %q with error %v", r.URL, r.State, err)
		}
		got = append(got, result{r, err})
	}
	return got
}

// found checks that the recipes among got are those of the paths, each once.
func (w *world) found(got results, paths ...string) {
	w.Helper()
	var titles, want []string
	for _, r := range got {
		if r.err == nil {
			titles = append(titles, r.Recipe.Title)
		}
	}
	for _, p := range paths {
		want = append(want, dishOf(p))
	}
	slices.Sort(titles)
	if slices.Sort(want); !slices.Equal(titles, want) {
		w.Errorf("found %q, want %q\n%s", titles, want, w.log())
	}
}

// of returns the only result for a path or URL.
func (w *world) of(got results, ref string) result {
	w.Helper()
	link := absolute([]string{ref})[0]
	got = slices.DeleteFunc(slices.Clone(got), func(r result) bool { return r.URL != link })
	if len(got) != 1 {
		w.Fatalf("%d results for %q, want 1\n%s", len(got), link, w.log())
	}
	return got[0]
}

func dishOf(ref string) string {
	ref, _, _ = strings.Cut(ref, "?")
	return strings.ReplaceAll(path.Base(ref), "-", " ")
}

func linksTo(refs ...string) string {
	var b strings.Builder
	for _, ref := range refs {
		fmt.Fprintf(&b, `<a href="%s">%s</a> `, ref, dishOf(ref))
	}
	return b.String()
}

func listOf(refs ...string) string { return "<title>Index</title><h1>Index</h1>" + linksTo(refs...) }

// A dish is a recipe page. head and body are further HTML.
type dish struct{ path, image, extra, head, body string }

func (d dish) html() string {
	return fmt.Sprintf(`<!DOCTYPE html><html><head><title>%[1]s</title>%[2]s<script type="application/ld+json">
{"@context": "https://schema.org", "@type": "Recipe", "name": %[1]q, "description": %[3]q, "image": %[4]q,
 "author": "The test kitchen", "recipeYield": "4", "totalTime": "PT30M", "recipeIngredient": ["2 leeks", %[5]q],
 "recipeInstructions": [{"@type": "HowToStep", "text": "Simmer it all."}]}</script></head>
<body><h1>%[1]s</h1>%[6]s</body></html>`, dishOf(d.path), d.head, blurb, cmp.Or(d.image, "/hero.jpg"), cmp.Or(d.extra, "1 cup stock"), d.body)
}

// dishes serves the recipe that the path names.
var dishes = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	fetchertest.HTML(dish{path: r.URL.Path}.html()).ServeHTTP(w, r)
})

func robotsMeta(content string) string { return `<meta name="robots" content="` + content + `">` }
