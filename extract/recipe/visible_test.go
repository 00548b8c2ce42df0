package recipe_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
)

const (
	soupList   = `<ul><li>3 leeks<li>50 g butter<li>2 tsp thyme<li>salt</ul>`
	soupMethod = `<h2>Method</h2><ol><li>Soften the leeks in the butter.<li>Simmer for 20 minutes.</ol>`
)

func TestLayoutsOfIngredients(t *testing.T) {
	each := func(format string) (s string) {
		for _, cells := range [][2]string{{"3", "leeks"}, {"50 g", "butter"}, {"2 tsp", "thyme"}, {"", "salt"}} {
			s += fmt.Sprintf(format, cells[0], cells[1])
		}
		return s
	}
	for name, list := range map[string]string{
		"list":               soupList,
		"paragraphs":         each("<p>%s %s</p>"),
		"line breaks":        "<p>" + each("– %s %s<br>") + "</p>",
		"table":              "<table>" + each("<tr><td>%s<td>%s") + "</table>",
		"definitions":        "<dl>" + each("<dt>%s<dd>%s") + "</dl>",
		"cells in items":     "<ul>" + each("<li><div>%s</div><div>%s</div><div><button>Buy</button></div>") + "</ul>",
		"cells in boxes":     "<div>" + each("<div><div><p>%s</p></div><div><p>%s</p></div></div>") + "</div>",
		"notes in boxes":     "<div><div>3<div>leeks</div></div><div>50 g butter</div><div><p>2 tsp</p><p>thyme</p></div><div>salt</div></div>",
		"styled spans":       "<div>" + each("<span class=row>%s %s</span>") + "</div>",
		"check boxes":        each("<div><label><input type=checkbox><span>▢</span><span>%s</span><span>%s</span></label></div>"),
		"bare check boxes":   each("<label><input type=checkbox>%s %s</label>"),
		"headings":           each("<h5>%s %s</h5>"),
		"a cell for a unit":  "<p>3<p>leeks<p>50<p>g<p>butter<p>2<p>tsp<p>thyme<p>salt",
		"styled line feeds":  "<p class='mt-2 whitespace-pre-line'>" + each("%s %s\n") + "</p>",
		"bullets in a line":  "<p>• 3 leeks • 50 g butter • 2 tsp thyme • salt</p>",
		"one paragraph":      "<p>3 leeks, 50 g butter, 2 tsp thyme, salt.</p>",
		"after controls":     "<p>Serves 4<ul><li>Metric<li>US Customary</ul><div><button>1x</button><button>2x</button></div>" + soupList,
		"before controls":    soupList + "<p>Add to shopping list<h3>Equipment</h3><ul><li>1 pot<li>2 spoons</ul>",
		"before nutrition":   soupList + "<ul><li>Fat 12 g<li>Protein 3 g<li>Sodium 20 mg</ul>",
		"twice, other units": soupList + "<ul><li>3 leeks<li>2 oz butter<li>2 tsp thyme<li>salt</ul>",
		"a hidden copy":      "<div hidden><ul><li>6 leeks<li>100 g butter<li>4 tsp thyme<li>salt</ul></div><h2>Ingredients</h2>" + soupList,
	} {
		r := mustRead(t, "<h1>Leek soup</h1><h2>Ingredients</h2>"+list+soupMethod)
		checkList(t, name, r.Ingredients, "3 leeks|50 g butter|2 tsp thyme|salt")
	}
}

func TestNamesBeforeAmountsAndNotesAfter(t *testing.T) {
	for list, want := range map[string]string{
		"<dl><dt>Leeks<dd>3<dt>Butter<dd>50 g<dt>Thyme<dd>2 tsp</dl>":                                      "Leeks 3|Butter 50 g|Thyme 2 tsp",
		"<div><div><p>Leeks<p>3, sliced</div><div><p>Butter<p>50 g</div><div><p>Thyme<p>2 tsp</div></div>": "Leeks 3, sliced|Butter 50 g|Thyme 2 tsp",
		"<div><div>3 leeks<p>sliced</div><div>50 g butter</div><div>4 whole cloves</div></div>":            "3 leeks sliced|50 g butter|4 whole cloves",
	} {
		checkList(t, list, mustRead(t, "<h1>Leek soup</h1><h2>Ingredients</h2>"+list+soupMethod).Ingredients, want)
	}
}

func TestGroupsOnThePage(t *testing.T) {
	for name, list := range map[string]string{
		"headings":      "<h3>Soup</h3><ul><li>3 leeks<li>50 g butter</ul><h3>To serve</h3><ul><li>chives<li>toast</ul>",
		"bold lines":    "<p><b>Soup</b><br>3 leeks<br>50 g butter<p><b>To serve</b><br>chives<br>toast",
		"colons":        "<ul><li>Soup:<li>3 leeks<li>50 g butter<li>To serve:<li>chives<li>toast</ul>",
		"lists in list": "<ul><li>Soup<ul><li>3 leeks<li>50 g butter</ul><li>To serve<ul><li>chives<li>toast</ul></ul>",
	} {
		r := mustRead(t, "<h1>Leek soup</h1><h2>Ingredients</h2>"+list+soupMethod)
		if got, want := fmt.Sprint(r.Groups), "[{Soup [3 leeks 50 g butter]} {To serve [chives toast]}]"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestLayoutsOfSteps(t *testing.T) {
	const one, two = "Soften the leeks slowly in the melted butter.", "Add some water and simmer for 20 minutes."
	for name, steps := range map[string]string{
		"no heading":      "<p>" + one + "<p>" + two + "<h3>Notes</h3><p>It keeps for three days in a cold place.",
		"numbers in text": "<p><b>Directions</b><p>1. " + one + "<br>2. " + two,
		"numbered boxes":  "<h2>Steps</h2><div><div><h3>Step 1</h3><p>" + one + "</div><div><h3>Step 2</h3><p>" + two + "</div></div>",
		"sections":        "<h2>Method</h2><h3>Base</h3><ol><li>" + one + "</ol><h3>Soup</h3><ol><li>" + two + "</ol><h2>Wine</h2><ol><li>A dry white goes very well with this soup.</ol>",
		"after a remark":  "<h2>Method</h2><p>Do read it all through before you start.<ol><li>" + one + "<li>" + two + "</ol>",
	} {
		checkList(t, name, mustRead(t, "<h1>Leek soup</h1><h2>Ingredients</h2>"+soupList+steps).Instructions, one+"|"+two)
	}
}

func TestLanguages(t *testing.T) {
	for _, c := range [][3]string{
		{"Zutaten für 4 Personen", "3 Stangen Lauch|2 EL Öl|Salz", "Zubereitung"},
		{"Ingrédients", "3 poireaux|2 c. à soupe d'huile|sel", "Préparation"},
		{"Ingredienti", "Porri 3|Burro 50 g|Sale q.b.", "Procedimento"},
		{"Składniki", "3 pory|2 łyżki masła|sól", "Przygotowanie"},
		{"Ингредиенты", "Лук-порей – 3 шт.|Масло – 50 г|Соль – по вкусу", "Приготовление"},
		{"Υλικά", "3 πράσα|50 γρ. βούτυρο|αλάτι", "Εκτέλεση"},
		{"材料（2人分）", "長ねぎ 2本|バター 大さじ1|塩 少々", "作り方"},
		{"Cynhwysion", "3 cenhinen|50 g menyn|2 tsp teim|1 tsp halen", "Dull"}, // in no list of ours
	} {
		page := "<h1>Soup</h1><h2>" + c[0] + "</h2><ul><li>" + strings.ReplaceAll(c[1], "|", "<li>") + "</ul><h2>" + c[2] +
			"</h2><ol><li>Aaa bbb ccc ddd eee fff 180 °C ggg.<li>Hhh iii jjj kkk lll mmm nnn ooo.</ol>"
		checkList(t, c[0], mustRead(t, page).Ingredients, c[1])
	}
}

func TestFactsOnThePage(t *testing.T) {
	for facts, want := range map[string]string{
		"<p>By Ada Lee, 3 May<p>Serves 4-6 | Prep 10 min | Cook 1 hr 5 min":                    "Ada Lee|4-6|10|65|75",
		"<div><div><p>Total time<p>45 mins</div><div><p>Makes<p>12</div></div>":                "|12|0|0|45",
		"<p><a rel=author href=/ada>Ada Lee</a><p>35 minutes":                                  "Ada Lee||0|0|35",
		"<p>4 Portionen<p>20 Min. Vorbereitung<p>Gesamtzeit: 1 Std.":                           "|4 Portionen|20|0|60",
		"<p>Yield: 1 large pot<p>Serving size: 2 cups<p>1309 people liked this<p>by the river": "|1 large pot|0|0|0",
	} {
		r := mustRead(t, `<title>Leek soup - Ladle</title><h1>Ladle</h1><h2>Leek soup</h2><img src=/a.jpg alt="Leek soup">`+facts+"<h2>Ingredients</h2>"+soupList+soupMethod)
		got := fmt.Sprintf("%s|%s|%d|%d|%d", r.Author, r.Yield, r.PrepMinutes, r.CookMinutes, r.TotalMinutes)
		if got != want || r.Title != "Leek soup" || r.Image != "https://soup.example/a.jpg" {
			t.Errorf("%s:\n got %s, %q, %q\nwant %s", facts, got, r.Title, r.Image, want)
		}
	}
}

func TestPagesThatAreNoRecipe(t *testing.T) {
	dish := func(a, b, c string) string {
		return "<h2>A dish</h2><h3>Ingredients</h3><ul><li>2 cups " + a + "<li>50 g " + b + "<li>1 " + c + "</ul>" + soupMethod
	}
	for name, page := range map[string]string{
		"empty": "",
		"a menu": `<h1>Dinner</h1><ul><li>8 oz steak with garlic butter<li>12 oz pork chop, pepper sauce<li>6 oz chicken</ul>
			<p>All our dishes come with bread and a green salad.`,
		"a food label": `<h1>Pancake mix</h1><p>$4.50<h2>Ingredients</h2><ul><li>Flour<li>Sugar<li>Salt</ul>
			<h2>Directions</h2><p>Shake the bottle with some milk in it.<p>Pour the batter into a hot pan.`,
		"knitting": `<h1>Scarf</h1><h2>What you need</h2><ul><li>200 g wool<li>50 g mohair<li>2 needles</ul>
			<h2>Instructions</h2><p>Cast on forty stitches and knit every row.`,
		"a shopping list": "<h1>This week</h1>" + soupList,
		"a quotation":     "<h1>A review</h1><blockquote><h3>Ingredients</h3>" + soupList + soupMethod + "</blockquote>",
		"a comment":       "<h1>My holiday</h1><div id=comments><h3>Ingredients</h3>" + soupList + soupMethod + "</div>",
		"a collection":    "<h1>Three dishes</h1>" + dish("rice", "butter", "onion") + dish("flour", "sugar", "lemon") + dish("lentils", "cheese", "tomato"),
		"a filter":        soup(`"aggregateRating":{}`) + "<h2>Ingredients</h2><ul><li>Chicken<li>Rice<li>Leeks</ul>",
	} {
		if r, err := read(page); !errors.Is(err, extract.ErrNoData) {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}
