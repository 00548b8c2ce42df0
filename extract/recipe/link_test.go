package recipe_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract/recipe"
)

func scoreLink(tb testing.TB, ref, text string) float64 {
	tb.Helper()
	u, err := url.Parse("https://soup.example" + ref)
	if err != nil {
		tb.Fatal(err)
	}
	return recipe.ScoreLink(u, text)
}

func TestI7_LikelyRecipes(t *testing.T) {
	for ref := range strings.FieldsSeq(`
		/recipes/leek-soup /leek-and-potato-soup/ /2031/05/17/plum-tart/ /2031/05/plum-tart.html /recipe/48213
		/recipes/bean-stew /chocolate-cake/ /recipes/619 /recipes/2031 /recipe/2024/ /recipe.php?id=12 /recipes/leek-soup?utm_source=news&utm_medium=mail
		/rezepte/linseneintopf-mit-speck /recette/tarte-aux-prunes /ricetta/zuppa-di-porri/ /RECIPES/Leek-Soup.HTML
		/advent-calendar-cookies-recipe/ /search-party-rum-punch/ /recipes/tagliatelle-al-ragu /street-cart-chicken-shawarma/
		/french-press-coffee-cake/ /2031/05/plum-tart.html?m=1 /recipes/thumb-print-jam-cookies`) {
		if got := scoreLink(t, ref, ""); got < recipe.LikelyLink {
			t.Errorf("%s scores %.2f, want a likely recipe", ref, got)
		}
	}
}

func TestI7_TrapsScoreZero(t *testing.T) {
	for ref := range strings.FieldsSeq(`
		/tag/leek-soup/ /tags/soup/page/2 /recipes/tag/soup /?tag=soup /search?q=soup /?s=leek+soup /recipes/search/soup
		/search/label/Soup /calendar/2031/05 /events/calendar?month=2031-05 /2031/ /2031/05/ /2031/05/17 /2031/05/page/2/
		/archive/2031-05 /recipes/2031/05 /?m=203105 /events?date=2031-05-17 /cart /cart/add/12 /checkout/ /shop/?add-to-cart=12
		/leek-soup/?replytocom=81 /leek-soup/comment-page-2/ /comment/reply/81 /leek-soup/?share=mail /leek-soup/print/
		/leek-soup/?print=1 /leek-soup?view=print /wprm_print/leek-soup /leek-soup/amp/ /leek-soup/feed/ /wp-login.php
		/login?next=/recipes/leek-soup /my-account/ /users/sign_in /shopping-cart /all-recipes.tar
		/recipes?sort=new /recipes?filter_diet=vegan /recipes?a=1&b=2&c=3&d=4
		/leek-soup.jpg /leek-soup-recipe.PDF /privacy-policy/ /contact-us /about /terms-and-conditions
		/recipes/soup/recipes/soup/recipes/soup /a/b/c/d/e/f/g/h/i/leek-soup`) {
		if got := scoreLink(t, ref, "Leek soup recipe"); got != 0 {
			t.Errorf("%s scores %.2f, want 0", ref, got)
		}
	}
}

func TestI7_ListsRankBetweenRecipesAndTheRest(t *testing.T) {
	for list := range strings.FieldsSeq(`/recipes/ /category/soups/ /recipes/page/2/ /page/3/ /recipes?page=2 /dessert-recipes/ /desserts /soups-and-stews/`) {
		got := scoreLink(t, list, "")
		if got >= recipe.LikelyLink {
			t.Errorf("%s scores %.2f, as if it were a recipe", list, got)
		}
		for other := range strings.FieldsSeq(`/shop/aprons /news/we-moved /travel/`) {
			if rest := scoreLink(t, other, ""); rest <= 0 || rest >= got {
				t.Errorf("%s scores %.3f, want over 0 and under the %.3f of %s", other, rest, got, list)
			}
		}
	}
}

func TestI7_TextDecidesWhenTheURLSaysNothing(t *testing.T) {
	for _, ref := range []string{"/?p=812", "/node/8121"} {
		dish, other := scoreLink(t, ref, "Roasted leek soup"), scoreLink(t, ref, "Our trip north")
		if dish <= other || other == 0 {
			t.Errorf("%s scores %.2f as a dish and %.2f as a trip; want both kept, the dish first", ref, dish, other)
		}
	}
}

func FuzzScoreLink(f *testing.F) {
	f.Add("/recipes/2031/05/page/2/index.html", "p=1&s", "Leek soup")
	f.Add("//\xff/é-ß", "=&&", "\xc3")
	f.Fuzz(func(t *testing.T, path, query, text string) {
		if got := recipe.ScoreLink(&url.URL{Path: path, RawQuery: query}, text); !(got >= 0 && got <= 1) {
			t.Errorf("score %v, want 0 to 1", got)
		}
	})
}

func BenchmarkScoreLink(b *testing.B) {
	u := &url.URL{Path: "/recipes/2031/05/roasted-leek-and-potato-soup/"}
	for b.Loop() {
		recipe.ScoreLink(u, "Roasted leek and potato soup")
	}
}

func ExampleScoreLink() {
	for _, path := range []string{"/roasted-leek-soup/", "/category/soups/", "/tag/leeks/"} {
		score := recipe.ScoreLink(&url.URL{Path: path}, "")
		fmt.Printf("%-20s likely: %-5t worth a request: %t\n", path, score >= recipe.LikelyLink, score > 0)
	}
	// Output:
	// /roasted-leek-soup/  likely: true  worth a request: true
	// /category/soups/     likely: false worth a request: true
	// /tag/leeks/          likely: false worth a request: false
}
