package recipe_test

import "testing"

const (
	jam     = `{"@type":"Recipe","name":"Fig jam","recipeIngredient":["1 kg figs","500 g sugar"],"recipeInstructions":"Boil."}`
	jamItem = `<div itemscope itemtype=//schema.org/Recipe><b itemprop=name>Fig jam</b><i itemprop=recipeIngredient>1 kg figs</i><i itemprop=recipeIngredient>500 g sugar</i></div>`
	essay   = "<title>Our town</title><h1>Our town</h1><p>The council met on Monday.</p>"
)

func TestWhichRecipeIsThePages(t *testing.T) {
	leeks := `{"@type":"Recipe","name":"Leek soup",` + soupLines + `}`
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
		{"quoted", essay + "<blockquote>" + jamItem + "</blockquote>", "nothing"},
		{"in a side bar", essay + "<aside>" + jamItem + "</aside>", "nothing"},
		{"in a side bar of its own page", "<h1>Fig jam</h1><aside>" + jamItem + "</aside>", "title=Fig jam"},
		{"in a template", "<template>" + script(jam) + "</template>" + script(leeks), inMarkup},
		{"the item on html, a page on body", "<html itemscope itemtype=//schema.org/Recipe><body itemscope itemtype=//schema.org/WebPage>" + soupProp, inMarkup},
		{"a short recipe that a script adds", `<title>Fig jam</title><script>add(` + jam + `)</script>`, "lines=1 kg figs|500 g sugar"},
	})
}
