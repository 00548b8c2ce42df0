package crawl_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

// A post is a recipe or an article. Both have the same form of address.
type post struct {
	path, title string
	isRecipe    bool
}

// newBlog generates a blog of 2,000 pages in WordPress's manner: 1,400 recipes,
// 400 articles and 200 lists. Its tags, archives, calendar, search, cart and
// comment replies never end. A third of the dishes have names that no word list knows.
func newBlog(seed uint64) http.Handler {
	rng := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string { all := strings.Split(words, ","); return all[rng.IntN(len(all))] }
	posts, byPath := make([]post, 1800), map[string]post{}
	for i := range posts {
		p := post{isRecipe: i%9 < 7}
		switch {
		case !p.isRecipe:
			p.title = pick("a weekend in,notes from,what we ate in,postcards from") + " " + pick("lisbon,the orchard,the coast,march,our new house")
		case i%3 == 0:
			p.title = pick("grandma's,sunday,village,festive") + " " + pick("bigos,khachapuri,mujaddara,colcannon,socca,clafoutis")
		default:
			p.title = pick("roasted,easy,smoky,winter,quick") + " " + pick("leek,plum,chickpea,celeriac,chicken") + " " + pick("soup,tart,stew,salad,hotpot")
		}
		slug := strings.NewReplacer(" ", "-", "'", "").Replace(p.title)
		p.path = "/" + slug + "/"
		for n := 2; byPath[p.path].path != ""; n++ {
			p.path = fmt.Sprintf("/%s-%d/", slug, n)
		}
		posts[i], byPath[p.path] = p, p
	}

	const courses = "soups mains sides baking desserts breakfast drinks vegan holidays travel"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var b strings.Builder
		link := func(text, format string, args ...any) {
			fmt.Fprintf(&b, `<a href="%s">%s</a> `, fmt.Sprintf(format, args...), text)
		}
		own := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(r.URL.RequestURI()))))) // the same on each visit
		for name := range strings.FieldsSeq("about contact shop cart my-account privacy-policy") {
			link(name, "/%s/", name)
		}
		for course := range strings.FieldsSeq(courses) {
			link(course, "/category/%s/", course)
		}
		p, isPost := byPath[r.URL.Path]
		shown := 10
		if isPost {
			shown = 4
			link("Print", "%sprint/", p.path)
			for range 5 {
				link("Reply", "%s?replytocom=%d", p.path, own.IntN(9999))
			}
		}
		for range shown {
			other := posts[own.IntN(len(posts))]
			link(other.title, "%s", other.path)
			link("tag", "/tag/t%d/", own.IntN(500))
		}
		if list, _, _ := strings.Cut(r.URL.Path, "page/"); !isPost {
			link("Older posts", "%spage/%d/", list, 2+own.IntN(17))
		}
		for range 6 {
			link("Archive", "/%d/%02d/", 2010+own.IntN(20), 1+own.IntN(12))
		}
		link("Next month", "/calendar/?month=%d", own.IntN(9999))
		link("Popular search", "/?s=q%d", own.IntN(9999))
		link("Buy the book", "/shop/?add-to-cart=%d", own.IntN(9999))

		page := b.String()
		if p.isRecipe {
			page = dish{path: p.path, body: page}.html()
		}
		fetchertest.HTML(page).ServeHTTP(w, r)
	})
}

func TestI7_BatchFindsTwiceTheRecipesOfBreadthFirst(t *testing.T) {
	for seed := range uint64(3) {
		inWorld(t, func(w *world) {
			w.Handle("/*", newBlog(seed))
			w.index.MaxPages = 100
			found := len(w.discover("/")) - 1 // the last tells of the cap
			if len(w.log()) != 101 {
				w.Errorf("%d requests, want robots.txt and 100 pages", len(w.log()))
			}
			for _, ref := range w.log().Paths() {
				if strings.Contains(ref, "?") || strings.HasPrefix(ref, "/tag/") || strings.HasPrefix(ref, "/20") || strings.HasSuffix(ref, "/print/") {
					w.Errorf("walked into %s", ref)
				}
			}

			inOrder := map[string]bool{}
			for step, err := range (crawl.Walk{Fetcher: w.client, Follow: byText, MaxPages: 100}).Steps(w.Context(), crawl.NewFrontier(blogURL)) {
				w.must(err)
				if r, err := recipe.Extract(step.Page.Document()); err == nil {
					inOrder[r.Title] = true
				}
			}
			w.Logf("blog %d: %d recipes in 100 pages; breadth first finds %d", seed, found, len(inOrder))
			if len(inOrder) == 0 || found < 2*len(inOrder) {
				w.Error("want at least twice as many")
			}
		})
	}
}
