package recipe_test

import (
	"hash/fnv"
	"net/url"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/internal/corpus"
	"github.com/politefetch/politefetch/internal/site"
)

// A labelledLink is a URL with the text that a link to it has.
type labelledLink struct {
	url  *url.URL
	text string
}

// A labelledSite holds one site's links of both kinds, by path and query.
//
// The labels come from the markup, never from how a URL looks. A recipe is the
// address that a saved recipe page gives as its own, with its heading as the
// text. Navigation is each other same-site link in a nav element or in the
// site's header or footer. Menus also feature recipes, so some of those labels
// are wrong, to the classifier's cost.
type labelledSite struct {
	heldOut             bool // never looked at while the weights were chosen
	recipes, navigation map[string]labelledLink
}

func labelledSites(tb testing.TB) map[string]*labelledSite {
	tb.Helper()
	sites := map[string]*labelledSite{}
	for _, page := range corpus.Pages(tb, "recipes") {
		name, _, _ := strings.Cut(page.ID, "/")
		if sites[name] == nil {
			h := fnv.New32a()
			h.Write([]byte(name))
			sites[name] = &labelledSite{h.Sum32()>>8%2 == 1, map[string]labelledLink{}, map[string]labelledLink{}}
		}
		sites[name].label(tb, page)
	}
	for _, s := range sites {
		for key := range s.recipes {
			delete(s.navigation, key)
		}
	}
	return sites
}

func (s *labelledSite) label(tb testing.TB, page corpus.Page) {
	tb.Helper()
	own, err := url.Parse(page.URL)
	if err != nil {
		tb.Fatal(err)
	}
	doc := extract.NewDocument(page.Body, "text/html; charset=utf-8", page.URL)
	key := func(u *url.URL) string { return strings.TrimSuffix(u.Path, "/") + "?" + u.RawQuery }

	// Some pages were saved without their address.
	for _, stated := range []string{doc.Canonical(), doc.Meta("og:url")} {
		if u, err := own.Parse(stated); err == nil && key(own) == "?" {
			own = u
		}
	}
	if key(own) == "?" {
		return
	}
	var heading *extract.Element
	for e := range doc.Root().Descendants() {
		if e.Tag == "h1" {
			heading = e
		}
	}
	s.recipes[key(own)] = labelledLink{own, heading.Text()}

	for _, a := range doc.Links() {
		if !inNavigation(a.Element) {
			continue
		}
		u, err := own.Parse(strings.TrimSpace(a.Element.Attr("href")))
		if err == nil && site.Key(u) == site.Key(own) && s.navigation[key(u)].text == "" {
			s.navigation[key(u)] = labelledLink{u, a.Text}
		}
	}
}

// inNavigation reports whether e is in a menu, header or footer that is no part of the page's own content.
func inNavigation(e *extract.Element) (inside bool) {
	for ; e != nil; e = e.Parent {
		switch {
		case e.Tag == "nav", e.Tag == "header", e.Tag == "footer", e.Attr("role") == "navigation":
			inside = true
		case e.Tag == "article", e.Tag == "main":
			inside = false
		}
	}
	return inside
}

// linkFigures are shares, in percent.
type linkFigures struct {
	sites, recipes, navigation int
	kept, likely               float64 // of the recipes: those that score over 0, and LikelyLink or more
	below                      float64 // of the navigation: what ranks below every recipe of its site
}

func measureLinks(sites map[string]*labelledSite, heldOut bool, score func(labelledLink) float64) (f linkFigures) {
	for _, s := range sites {
		if s.heldOut != heldOut || len(s.recipes) == 0 {
			continue
		}
		f.sites++
		f.recipes += len(s.recipes)
		f.navigation += len(s.navigation)
		lowest := 1.0
		for _, l := range s.recipes {
			got := score(l)
			lowest = min(lowest, got)
			if got > 0 {
				f.kept++
			}
			if got >= recipe.LikelyLink {
				f.likely++
			}
		}
		for _, l := range s.navigation {
			if score(l) < lowest {
				f.below++
			}
		}
	}
	f.kept *= 100 / float64(f.recipes)
	f.likely *= 100 / float64(f.recipes)
	f.below *= 100 / float64(f.navigation)
	return f
}

func TestI7_ClassifierOnRealSites(t *testing.T) {
	sites := labelledSites(t)
	for name, score := range map[string]func(labelledLink) float64{
		"URL and text": func(l labelledLink) float64 { return recipe.ScoreLink(l.url, l.text) },
		"URL alone":    func(l labelledLink) float64 { return recipe.ScoreLink(l.url, "") },
	} {
		for _, heldOut := range []bool{false, true} {
			f := measureLinks(sites, heldOut, score)
			t.Logf("%s, held out %t: %d sites; of %d recipes %.1f%% kept, %.1f%% likely; of %d navigation links %.1f%% rank below",
				name, heldOut, f.sites, f.recipes, f.kept, f.likely, f.navigation, f.below)
			if !(f.kept >= 95 && f.below >= 90) {
				t.Errorf("%s, held out %t: want 95%% kept and 90%% below", name, heldOut)
			}
		}
	}
}
