package recipe_test

import (
	"strings"
	"testing"
)

func TestFaultsInIngredients(t *testing.T) {
	const two = "lines=3 leeks|50 g butter"
	marked := func(lines ...string) string {
		return "<ul><li itemprop=recipeIngredient>" + strings.Join(lines, "<li itemprop=recipeIngredient>") + "</ul>"
	}
	checkFaults(t, []fault{
		{"placeholders", lines(`["3 null leeks","[object Object]","50 g butter undefined","N/A"]`), two},
		{"keyed from one", lines(`{"1":"3 leeks","2":"50 g butter"}`), two},
		{"headings as keys", lines(`{"Soup":["3 leeks"],"Topping":["50 g butter"]}`), two},
		{"lists of items", lines(`[{"name":"Soup","items":["3 leeks","50 g butter"]}]`), two},
		{"goods", lines(`[{"amountOfThisGood":3,"typeOfGood":{"name":"leeks"}},{"name":"butter","requiredQuantity":{"value":50,"unitText":"g"}}]`), two},
		{"marked headings", lines(`["[Soup]","3 leeks","# Topping","【A】","To serve","50 g butter"]`), two},
		{"headings in capitals", lines(`["SOUP","3 leeks","TOPPING","50 g butter"]`), two},
		{"an abbreviation", lines(`["3 leeks","EVOO","50 g butter"]`), "lines=3 leeks|EVOO|50 g butter"},
		{"bold lines", lines(`["<b>Salted caramel</b>","50 g butter","<b>Salt</b>"]`), "lines=50 g butter|Salt"},
		{"a fraction and a colon", lines(`["½ cup herbs:","50 g butter"]`), "lines=½ cup herbs:|50 g butter"},
		{"bare commas", lines(`"3 leeks,50 g butter,1 l stock,salt"`), inMarkup},
		{"a missing comma", lines(`["3 leeks" "50 g butter"]`), two},
		{"a comment before a carriage return", lines("[\"3 leeks\", // washed\r\"50 g butter\"]"), two},
		{"no-break indents", lines("[\"3 leeks\",\n\u00a0\u00a0\"50 g butter\"\u00a0]"), two},
		{"JavaScript's escapes", lines(`["3 leeks","50\x20g butter"]`), two},
		{"a padded key", soup(`" recipeIngredient ":["3 leeks","50 g butter"]`), two},
		{"set like prose", script("{<br />\n“@type”: “Recipe”,<br />\n“recipeIngredient”: [“3 leeks”, “50 g butter”]}"), two},
		{"extras in a line", soupItem + marked(`<i class=material-icons>check</i> 3 leeks<sup><a href=#n>*</a></sup>`, `<del>80 g</del> 50 g butter <span class=sr-only>opens a shop</span>`), two},
		{"amounts in fields", soupItem + marked(`<input type=checkbox value=7><input type=number value=3> leeks`, `<input value=50> g butter`), two},
		{"a list outside the item", soupItem + marked("3 leeks") + "</div>" + marked("50 g butter") + "<p itemprop=recipeInstructions>Boil.", two},
		{"supplies", soup(`"supply":[{"@type":"HowToSupply","name":"3 leeks"},"50 g butter"]`), two},
		{"Markdown", lines(`["**3** leeks","50 g [butter](https://shop.example/b)"]`), two},
		{"footnotes", lines(`["3 leeks**, or onions**","50 g butter"]`), "lines=3 leeks**, or onions**|50 g butter"},
		{"brackets in brackets", lines(`["1 l stock ((or 4 cups (US) water))","2 eggs ((a) or (b))"]`), "lines=1 l stock (or 4 cups (US) water)|2 eggs ((a) or (b))"},
		{"a notice", lines(`["Sign in to see the ingredients"]`), "nothing"},
		{"cut at what looks like numbering", soup(`"recipeIngredient":["3 leeks\n50 g butter","5 tsp thyme\n1 g salt"],"recipeInstructions":"Boil."`) +
			soupTop + "<ul><li>3 leeks<li>50 g butter<li>1.5 tsp thyme<li>1 g salt</ul>", "lines=3 leeks|50 g butter|1.5 tsp thyme|1 g salt"},
		{"a list for more people", soupItem + marked("1 cup rice", "2 g salt", "4 eggs") + marked("2 cup rice", "4 g salt", "8 eggs"), "lines=1 cup rice|2 g salt|4 eggs"},
		{"a second part with the same foods", soupItem + marked("1 cup rice", "2 g salt", "4 eggs") + marked("3 cup rice", "1 g salt", "5 eggs"),
			"lines=1 cup rice|2 g salt|4 eggs|3 cup rice|1 g salt|5 eggs"},
	})
}
