package recipe_test

import (
	"strings"
	"testing"
)

const (
	jam     = `{"@type":"Recipe","name":"Fig jam","recipeIngredient":["1 kg figs","500 g sugar"],"recipeInstructions":"Boil."}`
	jamItem = `<div itemscope itemtype=//schema.org/Recipe><b itemprop=name>Fig jam</b><i itemprop=recipeIngredient>1 kg figs</i><i itemprop=recipeIngredient>500 g sugar</i></div>`
	cake    = "<h3>Ingredients</h3><ul><li>200 g flour<li>100 g sugar<li>2 eggs<li>1 cup milk<li>4 figs</ul><h3>Method</h3><p>Mix the flour and sugar and bake for 40 minutes."
	essay   = "<title>Our town</title><h1>Our town</h1><p>The council met on Monday.</p>"
)

func TestWhichRecipeIsThePages(t *testing.T) {
	leeks := `{"@type":"Recipe","name":"Leek soup",` + soupLines + `}`
	wholeJam := strings.Replace(jamItem, "</div>", "<p itemprop=recipeInstructions>Boil.</div>", 1)
	checkFaults(t, []fault{
		{"a stub before the whole", soup(`"recipeIngredient":["leeks"]`) + steps(`"Boil."`), inMarkup},
		{"main entity second", script(jam) + script(`{"@type":"WebPage","mainEntity":`+leeks+`}`), inMarkup},
		{"a title of keywords", "<title>Easy dinners</title><h1>Leek soup</h1>" + script(jam) + script(leeks), inMarkup},
		{"a silent teaser, the recipe in text", "<title>Leek soup</title>" + script(jam) + soupTop + soupList + soupMethod, "title=Leek soup & " + onPage},
		{"a silent teaser, the recipe in microdata", "<title>Leek soup</title>" + script(jam) + soupItem + soupProp, "title=Leek soup & " + inMarkup},
		{"a story around the only recipe", essay + script(jam), "title=Fig jam"},
		{"mentioned", essay + script(`{"@type":"Article","mentions":`+jam+`}`), "nothing"},
		{"part of a collection", essay + script(`{"@type":"CollectionPage","hasPart":`+jam+`}`), "nothing"},
		{"part of an article", essay + script(`{"@type":"Article","hasPart":`+jam+`}`), "title=Fig jam"},
		{"listed, and the page's subject", "<title>Fig jam</title>" + script(`{"@type":"ItemList","itemListElement":[`+jam+`]}`), "title=Fig jam"},
		{"a round-up of two", "<title>Soup recipes</title><h1>10 best soups</h1>" + script(leeks) + script(jam), "nothing"},
		{"a card", essay + jamItem, "nothing"},
		{"two cards", "<title>Jam</title>" + jamItem + strings.ReplaceAll(jamItem, "Fig", "Plum"), "nothing"},
		{"a longer recipe further down", "<title>Leek soup</title>" + soupTop + soupList + soupMethod + "<h2>Fig cake</h2>" + cake, "title=Leek soup & " + onPage},
		{"the named recipe further down", "<title>Fig cake</title><h2>Ingredients</h2>" + soupList + soupMethod + "<h2>Fig cake</h2>" + cake, "lines=200 g flour|100 g sugar|2 eggs|1 cup milk|4 figs"},
		{"indented as a quotation", "<title>Leek soup</title><blockquote><p>Leek soup<h2>Ingredients</h2>" + soupList + soupMethod, onPage},
		{"quoted", essay + "<blockquote>" + wholeJam + "</blockquote>", "nothing"},
		{"in a side bar", essay + "<aside>" + wholeJam + "</aside>", "nothing"},
		{"in a side bar of its own page", "<h1>Fig jam</h1><aside>" + jamItem + "</aside>", "title=Fig jam"},
		{"in a template", "<template>" + script(jam) + "</template>" + script(leeks), inMarkup},
		{"the item on html, a page on body", "<html itemscope itemtype=//schema.org/Recipe><body itemscope itemtype=//schema.org/WebPage>" + soupProp, inMarkup},
		{"a short recipe that a script adds", `<title>Fig jam</title><script>add(` + jam + `)</script>`, "lines=1 kg figs|500 g sugar"},
	})
}

func TestTitleOfAVisibleRecipe(t *testing.T) {
	const rest, want = "<h5>Ingredients</h5>" + soupList + soupMethod, "title=Leek soup"
	checkFaults(t, []fault{
		{"the site's name, as in its address", "<title>Soup</title><h1>Soup</h1><h2>Leek soup</h2>" + rest, want},
		{"the section's name", "<title>Recipes</title><h1>Recipes</h1><h4>Leek soup</h4>" + rest, want},
		{"a button in the heading", "<h1>Leek soup <button>Print</button></h1>" + rest, want},
		{"half in the heading", "<title>Leek soup with thyme</title><h1>with thyme</h1>" + rest, want + " with thyme"},
	})
}
