package recipe_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
)

// A fault is a page of a kind that trips recipe readers, and what it says:
// "field=value" pairs with " & " between them, or "nothing".
type fault struct{ name, page, want string }

func checkFaults(t *testing.T, faults []fault) {
	t.Helper()
	for _, f := range faults {
		r, err := read(f.page)
		if f.want == "nothing" || err != nil {
			if f.want != "nothing" || !errors.Is(err, extract.ErrNoData) {
				t.Errorf("%s: got %+v, %v; want %s", f.name, r, err, f.want)
			}
			continue
		}
		got := map[string]string{
			"title": r.Title, "lines": strings.Join(r.Ingredients, "|"), "steps": strings.Join(r.Instructions, "|"),
			"image": strings.TrimPrefix(r.Image, "https://soup.example/"), "author": r.Author, "yield": r.Yield,
			"times": fmt.Sprint(r.PrepMinutes, r.CookMinutes, r.TotalMinutes), "about": r.Description, "url": r.CanonicalURL,
		}
		for pair := range strings.SplitSeq(f.want, " & ") {
			field, want, _ := strings.Cut(pair, "=")
			if value, known := got[field]; !known || value != want {
				t.Errorf("%s: %s\n got %s\nwant %s", f.name, field, value, want)
			}
		}
	}
}

const (
	inMarkup = "lines=3 leeks|50 g butter|1 l stock|salt"
	onPage   = "lines=3 leeks|50 g butter|2 tsp thyme|salt"
	method   = "steps=Soften the leeks in the butter.|Simmer for 20 minutes."
	soupTop  = "<h1>Leek soup</h1><h2>Ingredients</h2>"
	soupItem = `<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop=name>Leek soup</h1>`
	soupProp = `<ul><li itemprop=recipeIngredient>3 leeks<li itemprop=recipeIngredient>50 g butter<li itemprop=recipeIngredient>1 l stock<li itemprop=recipeIngredient>salt</ul>`
)

func soupWith(properties string) string { return soup(soupLines + "," + properties) }
func steps(value string) string         { return soupWith(`"recipeInstructions":` + value) }
func lines(value string) string         { return soup(`"recipeIngredient":` + value) }

func TestFaultsInJSONLD(t *testing.T) {
	checkFaults(t, []fault{
		{"main entity", script(`[{"@type":"WebPage","mainEntity":{"@type":"http://schema.org/recipe","name":["Leek soup"],` + soupLines + `}}]`), "title=Leek soup & " + inMarkup},
		{"two objects, comment marks", script(`<!-- {"@type":"WebSite"} {"@type":"Recipe","name":"A",` + soupLines + `,} -->`), inMarkup},
		{"broken script first", script(`{"@type":"WebSite","name":"x`) + soup(soupLines), inMarkup},
		{"quoted words in a line", lines(`["1 cup "00", "strong" flour","2 eggs"]`), `lines=1 cup "00", "strong" flour|2 eggs`},
		{"quoted words in a text", soupWith(`"description":"We say "yum", "wow" and more.","author":"Ada"`), `about=We say "yum", "wow" and more. & author=Ada`},
		{"inches at the end", lines(`["1 crust, 9"","2 eggs"]`), `lines=1 crust, 9"|2 eggs`},
		{"repeated key", soup(`"recipeIngredient":[],` + soupLines), inMarkup},
		{"stub with the same id", script(`{"@type":"Recipe","@id":"#r","name":"Leek soup","recipeIngredient":[]}`) + script(`{"@id":"#r",`+soupLines+`}`), inMarkup},
		{"types differ between parts", script(`{"@type":["Article","Recipe"],"@id":"#r","name":"Leek soup"}`) + script(`{"@type":"Recipe","@id":"#r",`+soupLines+`}`), "title=Leek soup & " + inMarkup},
		{"reference as a string", soupWith(`"author":"https://soup.example/#ada","image":"https://soup.example/leek#pic"`) + script(`[{"@type":"Person","@id":"https://soup.example/#ada","name":"Ada"},{"@type":"ImageObject","@id":"https://soup.example/leek#pic","contentUrl":"/a.jpg"}]`), "author=Ada & image=a.jpg"},
		{"relative reference", soupWith(`"author":{"@id":"#ada"}`) + script(`{"@type":"Person","@id":"https://soup.example/leek#ada","name":"Ada"}`), "author=Ada"},
		{"given and family name", soupWith(`"author":{"@type":"Person","givenName":"Ada","familyName":"Lee"}`), "author=Ada Lee"},
		{"placeholders", soupWith(`"author":"null","image":"undefined","recipeYield":"null","description":"undefined"`), "author= & image= & yield= & about="},
		{"false for nothing", soupWith(`"author":false,"image":false,"recipeYield":false,"description":false,"recipeInstructions":false`), "author= & image= & yield= & about= & steps="},
		{"images", soupWith(`"image":["","data:image/gif;base64,AA","//soup.example/a b.jpg"]`), "image=a%20b.jpg"},
		{"image url list", soupWith(`"image":{"@type":"ImageObject","url":["/a.jpg"]}`), "image=a.jpg"},
		{"image escaped", soupWith(`"image":"/a.jpg?x=1&#038;copy=2"`), "image=a.jpg?x=1&copy=2"},
		{"yield as a number", soupWith(`"recipeYield":4.0`), "yield=4"},
		{"yield as a range", soupWith(`"recipeYield":{"@type":"QuantitativeValue","minValue":4,"maxValue":6,"unitText":"bowls"}`), "yield=4-6 bowls"},
		{"durations", soupWith(`"prepTime":"pt1.5h","cookTime":"1 hour and 15 minutes","totalTime":"P0DT2H45M"`), "times=90 75 165"},
		{"more durations", soupWith(`"prepTime":15,"cookTime":"PT1H30","totalTime":"PT1H45M0S"`), "times=15 90 105"},
		{"ranges", soupWith(`"prepTime":"PT10-15M","cookTime":"1-1½ hrs","totalTime":"PT"`), "times=15 90 105"},
		{"durations in words", soupWith(`"prepTime":"half an hour","cookTime":"an hour","totalTime":"one and a half hours"`), "times=30 60 90"},
		{"empty parts", soupWith(`"prepTime":"PTH20M","cookTime":"PT1HM","totalTime":"P0DT0H80M"`), "times=20 60 80"},
		{"no T", soupWith(`"prepTime":"P20M","cookTime":"T30M","totalTime":"PT0.75H"`), "times=20 30 45"},
		{"less-than signs", steps(`["Cool to <40°C and keep >1 hour."]`), "steps=Cool to <40°C and keep >1 hour."},
		{"ampersands", lines(`["1 cup M&M's","salt&pepper"]`), "lines=1 cup M&M's|salt&pepper"},
		{"backslash fraction", lines(`["1\\2 cup milk","1\/4 tsp salt"]`), `lines=1\2 cup milk|1/4 tsp salt`},
		{"raised fraction", lines(`["1<sup>1</sup>&frasl;<sub>2</sub> cups milk","<span>2</span><span>tsp</span><span>salt</span>"]`), "lines=1 1⁄2 cups milk|2 tsp salt"},
		{"the same line twice", lines(`["1 egg","50 g sugar","1 egg","50 g sugar"]`), "lines=1 egg|50 g sugar|1 egg|50 g sugar"},
		{"list in a string", lines(`"<ul><li>3 leeks</li><li>50 g butter</li></ul>"`), "lines=3 leeks|50 g butter"},
		{"list with headings in a string", lines(`"<h4>Soup</h4><ul><li>3 leeks</li><li>50 g butter</li></ul><p><strong>Topping</strong></p><ul><li>1 egg</li></ul>"`), "lines=3 leeks|50 g butter|1 egg"},
		{"JSON in a string", lines(`"[\"3 leeks\",\"50 g butter\"]"`), "lines=3 leeks|50 g butter"},
		{"keyed list", lines(`{"0":"3 leeks","2":"50 g butter"}`), "lines=3 leeks|50 g butter"},
		{"headings of groups", lines(`["For the soup","3 leeks","For serving: bread","For the 2 toppings:","1 egg","Sauce (optional):","oil for the pan"]`), "lines=3 leeks|For serving: bread|1 egg|oil for the pan"},
		{"the list's own heading", lines(`["Ingredients","3 leeks","50 g butter"]`), "lines=3 leeks|50 g butter"},
		{"unit codes", lines(`[{"@type":"PropertyValue","value":"3/4","name":"sugar","unitCode":"G21"},{"@type":"PropertyValue","value":200,"name":"flour","unitCode":"GRM"}]`), "lines=3/4 cup sugar|200 g flour"},
		{"quantity that starts the name", lines(`[{"value":7,"unitText":"oz","name":"7-Up"},{"value":1,"name":"lime"}]`), "lines=7 oz 7-Up|1 lime"},
		{"steps out of order", steps(`[{"@type":"HowToStep","position":2,"text":"Fry."},{"@type":"HowToStep","position":1,"text":"Chop."}]`), "steps=Chop.|Fry."},
		{"section with no type", steps(`[{"name":"Base","itemListElement":[[{"text":"Chop."}],"Fry."]}]`), "steps=Chop.|Fry."},
		{"section with a summary", steps(`[{"@type":"HowToStep","name":"Base","itemListElement":[{"@type":"HowToDirection","text":"Chop."},{"@type":"HowToTip","text":"Go slowly."}]}]`), "steps=Chop.|Go slowly."},
		{"wrapped source lines", steps(`"<ol>\n<li>Chop the\n  leeks.</li>\n<li>Fry.</li></ol>"`), "steps=Chop the leeks.|Fry."},
		{"short steps", steps(`["Preheat","For 5 minutes, stir","Serve"]`), "steps=Preheat|For 5 minutes, stir|Serve"},
		{"bold step", steps(`["<p><strong>Serve hot!</strong></p>"]`), "steps=Serve hot!"},
		{"title only in the page", "<title>Ladle</title><h1>Leek soup</h1>" + script(`{"@type":"Recipe",`+soupLines+`,"recipeInstructions":"Boil."}`), "title=Leek soup"},
		{"a part of the recipe", "<title>Leek soup</title>" + soupWith(`"hasPart":{"@type":"Recipe","name":"Croutons","recipeIngredient":["1 loaf"]}`), inMarkup},
		{"a similar name first", "<title>Leek soup | Ladle</title>" + script(`{"@type":"Recipe","name":"Soup","recipeIngredient":["1 l water"]}`) + soup(soupLines), inMarkup},
		{"address in the query", `<link rel=canonical href="/r?id=2">` + script(`{"@type":"Recipe","name":"Fig","url":"/r?id=1","recipeIngredient":["1 fig"]}`) + soupWith(`"url":"/r?id=2"`), inMarkup},
		{"teaser with the page's recipe in text", "<title>Leek soup</title>" + script(`{"@type":"Recipe","name":"Fig jam","recipeIngredient":["1 kg figs","500 g sugar"],"url":"/fig"}`) + soupTop + soupList + soupMethod, onPage},
		{"teaser that shares a word", "<title>Leek soup</title>" + script(`{"@type":"Recipe","name":"Onion soup","recipeIngredient":["1 kg onions","1 l stock"],"url":"/onion"}`) + soupTop + soupList + soupMethod, "title=Leek soup & " + onPage},
		{"two in a carousel", "<title>Our favourites</title><h1>Our favourites</h1>" + script(`{"@type":"ItemList","itemListElement":[{"@type":"Recipe","name":"Fig jam","recipeIngredient":["1 kg figs"]},{"@type":"Recipe","name":"Plum pie","recipeIngredient":["8 plums"]}]}`), "nothing"},
		{"a review of a recipe", "<title>We tried the famous fig jam</title>" + script(`{"@type":"Review","itemReviewed":{"@type":"Recipe","name":"Fig jam","url":"https://jam.example/fig","recipeIngredient":["1 kg figs","500 g sugar"]}}`), "nothing"},
		{"a script shown as an example", "<h1>Markup</h1><textarea>" + soup(soupLines) + "</textarea>", "nothing"},
		{"how-to", "<h1>Shelf</h1>" + script(`{"@type":"HowTo","name":"Shelf","supply":["2 boards"],"step":["Saw."]}`), "nothing"},
		{"steps only in microdata", soup(soupLines) + soupItem + `<p itemprop=recipeInstructions>Boil it all.`, "steps=Boil it all."},
		{"steps only on the page", soup(soupLines) + soupTop + soupList + soupMethod, method},
		{"lines only in microdata", soup(`"author":"Ada"`) + soupItem + soupProp, "author=Ada & " + inMarkup},
	})
}

func TestFaultsInAttributes(t *testing.T) {
	checkFaults(t, []fault{
		{"every field", soupItem + soupProp + `<img itemprop=image src="data:," data-src=/a.jpg><a itemprop=author href=/ada>Ada</a><p>Serves <span itemprop=recipeYield>4</span>
			<meta itemprop=prepTime content=PT5M><span itemprop=cookTime>1 hr</span><p itemprop=description>Mild.`, "image=a.jpg & author=Ada & yield=4 & times=5 60 65 & about=Mild."},
		{"image in a wrapper", soupItem + soupProp + `<div itemprop=image><img src=/a.jpg></div>`, "image=a.jpg"},
		{"image item", soupItem + soupProp + `<div itemprop=image itemscope itemtype=//schema.org/ImageObject><img src=/a.jpg></div>`, "image=a.jpg"},
		{"itemref", `<div itemscope itemtype=//schema.org/Recipe itemref="n s"></div><h2 id=n itemprop=name>Leek soup</h2><div id=s>` + soupProp + `<p itemprop=recipeInstructions>Boil.</div>`, "title=Leek soup & steps=Boil. & " + inMarkup},
		{"split spans", soupItem + "<li itemprop=recipeIngredient><span>3</span><span>leeks</span><li itemprop=recipeIngredient>\n<b>50</b>\n<i>g</i>\n<a href=/b>butter</a>, soft", "lines=3 leeks|50 g butter, soft"},
		{"table rows", soupItem + "<table><tr itemprop=recipeIngredient><td>3<td>leeks<tr itemprop=recipeIngredient><td>50 g<td>butter</table>", "lines=3 leeks|50 g butter"},
		{"one property on each list", soupItem + "<ul itemprop=recipeIngredient><li>3 leeks<li>salt</ul><ul itemprop=recipeIngredient><li>chives<li>toast</ul>", "lines=3 leeks|salt|chives|toast"},
		{"headings inside", soupItem + "<div itemprop=ingredients><h3>Soup</h3><ul><li>3 leeks<li>50 g butter</ul><h3>Topping</h3><ul><li>1 egg</ul></div>", "lines=3 leeks|50 g butter|1 egg"},
		{"a whole section", soupItem + "<div itemprop=ingredients><h2>Ingredients</h2><p>Serves 4</p>" + soupList + "<p><a href=/l>Add to shopping list</a></div>" + soupMethod, onPage},
		{"a grid", soupItem + "<h2>Ingredients</h2><dl itemprop=ingredients><dt>3<dd>leeks<dt>50 g<dd>butter<dt>2 tsp<dd>thyme<dt><dd>salt</dl>" + soupMethod, onPage},
		{"only measured lines marked", soupItem + "<h2>Ingredients</h2><ul><li>3 leeks<li itemprop=ingredients>50 g butter<li itemprop=ingredients>2 tsp thyme<li>salt</ul>" + soupMethod, onPage},
		{"amounts marked apart", soupItem + "<h2>Ingredients</h2><ul><li><b itemprop=ingredients>3</b> <i itemprop=ingredients>leeks</i><li><b itemprop=ingredients>50 g</b> <i itemprop=ingredients>butter</i>" +
			"<li><b itemprop=ingredients>2 tsp</b> <i itemprop=ingredients>thyme</i><li><i itemprop=ingredients>salt</i></ul>" + soupMethod, onPage},
		{"units left out", soupItem + "<ul><li>3 <i itemprop=ingredients>leeks</i><li>2 <i itemprop=ingredients>eggs</i><li><i itemprop=ingredients>salt</i></ul>", "lines=3 leeks|2 eggs|salt"},
		{"lists for two screens, in other words", soupItem + soupProp + "<div hidden>" + strings.ReplaceAll(soupProp, "50 g", "2 oz") + "</div>", inMarkup},
		{"a marked heading", soupItem + "<ul><li itemprop=ingredients><strong>Soup</strong><li itemprop=ingredients>3 leeks<li itemprop=ingredients><h4>Topping</h4><li itemprop=ingredients>50 g butter</ul>", "lines=3 leeks|50 g butter"},
		{"the cook's name alone", "<title>Leek soup</title><div itemscope itemtype=//schema.org/Recipe><h1>Leek soup</h1><p>By <b itemprop=name>Ada</b>" + soupProp, "title=Leek soup"},
		{"controls inside", soupItem + "<li itemprop=recipeIngredient>3 leeks <button>Add</button><li itemprop=recipeIngredient><input type=checkbox><span class=sr-only>▢ </span>50 g butter<span hidden>2 oz</span>", "lines=3 leeks|50 g butter"},
		{"step items", soupItem + soupProp + `<li itemprop=recipeInstructions itemscope itemtype=//schema.org/HowToStep><b itemprop=name>Step 1</b><p itemprop=text>Chop.<li itemprop=recipeInstructions itemscope itemtype=//schema.org/HowToStep><p>Fry.<p>Serve.`, "steps=Chop.|Fry.|Serve."},
		{"plain section", soupItem + soupProp + `<div itemprop=recipeInstructions itemscope itemtype=//schema.org/ItemList><h3>Method</h3><ol><li>Chop.<li>Fry.</ol></div>`, "steps=Chop.|Fry."},
		{"a teaser inside", "<title>Leek soup</title>" + soupItem + soupProp + `<div itemscope itemtype=//schema.org/Recipe><b itemprop=name>Fig jam</b><i itemprop=recipeIngredient>1 fig</i></div>`, "title=Leek soup & " + inMarkup},
		{"old vocabulary", `<div itemscope itemtype=http://data-vocabulary.org/Recipe><h1 itemprop=name>Leek soup</h1><p itemprop=summary>Mild.</p>` + soupProp + `<img itemprop=photo src=/a.jpg>`, "about=Mild. & image=a.jpg"},
		{"RDFa", `<div vocab="https://schema.org/" typeof=Recipe><h2 property=name>Leek soup</h2><span property=author typeof=Person><span property=name>Ada</span></span><meta property=totalTime content=PT20M>
			<span property=recipeIngredient>leeks</span>, <span property=recipeIngredient>some stock</span><p property="schema:recipeInstructions">Boil.</div>`, "title=Leek soup & author=Ada & times=0 0 20 & lines=leeks|some stock & steps=Boil."},
		{"h-recipe", `<article class=h-recipe><h1 class=p-name>Leek soup</h1><ul><li class=p-ingredient>3 leeks<li class=p-ingredient>50 g butter<li class=p-ingredient>2 tsp thyme<li class=p-ingredient>salt</ul>
			<div class=e-instructions><p>Soften the leeks slowly in the melted butter.</div></article>`, "title=Leek soup & " + onPage},
	})
}

func TestFaultsOnThePage(t *testing.T) {
	page := func(list string) string { return soupTop + list + soupMethod }
	checkFaults(t, []fault{
		{"table with a head", page("<table><tr><th>Amount<th>Ingredient<tr><td>3<td>leeks<tr><td>50 g<td>butter<tr><td>2 tsp<td>thyme<tr><td><td>salt</table>"), onPage},
		{"table with another head", page("<table><thead><tr><th>Qty<th>Item</thead><tr><td>3<td>leeks<tr><td>50 g<td>butter<tr><th colspan=2>Seasoning<tr><td>2 tsp<td>thyme<tr><td><td>salt</table>"), onPage},
		{"split quantities", page("<ul><li><span>1</span><span>½</span><span>cups</span><span>milk</span><li>1<sup>1</sup>/<sub>2</sub> tsp salt<li>50<abbr>g</abbr> butter</ul>"), "lines=1 ½ cups milk|1 1/2 tsp salt|50g butter"},
		{"linked foods", page("<ul><li><a href=/a>3 leeks</a><li><a href=/b>50 g butter</a><li><a href=/c>2 tsp thyme</a><li><a href=/d>salt</a></ul>"), onPage},
		{"an advert in the list", page("<ul><li>3 leeks<li>50 g butter<li class=ad>Advertisement<li>2 tsp thyme<li>salt</ul>"), onPage},
		{"a list cut by an advert", page("<ul><li>3 leeks<li>50 g butter</ul><div><p>Advertisement</p></div><ul><li>2 tsp thyme<li>salt</ul>"), onPage},
		{"buttons in items", page("<ul><li>3 leeks <button>Add</button><li>50 g butter <button>Add</button><li>2 tsp thyme <button>Add</button><li>salt <button>Add</button></ul>"), onPage},
		{"choices under an item", page("<ul><li>3 leeks<li>2 tsp herbs:<ul><li>thyme<li>sage</ul><li>50 g butter</ul>"), "lines=3 leeks|2 tsp herbs:|thyme|sage|50 g butter"},
		{"a numbered list", page("<ol><li>3 leeks<li>50 g butter<li>2 tsp thyme<li>salt</ol>"), onPage + " & " + method},
		{"lines like nutrients", page("<ul><li>2 tbsp fat<li>30 g protein powder<li>200 g quark, 20 % fat<li>50 g butter</ul>"), "lines=2 tbsp fat|30 g protein powder|200 g quark, 20 % fat|50 g butter"},
		{"a bold line", page("<ul><li>3 leeks<li><b>50 g butter</b><li>2 tsp thyme<li><b>salt</b></ul>"), onPage},
		{"no quantities", page("<ul><li>Bread<li>Butter<li>Cheese</ul>"), "lines=Bread|Butter|Cheese"},
		{"two lines", page("<ul><li>2 leeks<li>butter</ul>"), "lines=2 leeks|butter"},
		{"heading in the paragraph", "<h1>Leek soup</h1><p><b>Ingredients:</b> 3 leeks, 50 g butter, 2 tsp thyme, salt<p><b>Method:</b> Soften the leeks in the butter.<p>Simmer for 20 minutes.", onPage + " & " + method},
		{"plain text", "<title>Leek soup</title><pre>Leek soup\n\nINGREDIENTS\n3 leeks\n50 g butter\n2 tsp thyme\nsalt\n\nMETHOD\nSoften the leeks in the butter.\nSimmer for 20 minutes.</pre>", onPage + " & " + method},
		{"tabs", "<h1>Leek soup</h1><details><summary>Ingredients</summary>" + soupList + "</details><details><summary>Method</summary><p>Soften the leeks in the butter.<p>Simmer for 20 minutes.</details>", onPage + " & " + method},
		{"one short step, no heading", soupTop + soupList + "<p>Simmer for 20 minutes.", "steps=Simmer for 20 minutes."},
		{"short steps", soupTop + soupList + "<h2>Method</h2><ol><li>Chop<li>Fry<li>Serve</ol>", "steps=Chop|Fry|Serve"},
		{"steps, then the site", "<main>" + soupTop + soupList + "<h2>Method</h2><p>Soften the leeks in the butter.<p>Simmer for 20 minutes.</main><footer><p>All rights are reserved by the people at Ladle.</footer>", method},
		{"steps, then comments", soupTop + soupList + "<h2>Method</h2><p>Soften the leeks in the butter.<p>Simmer for 20 minutes.<div class=comments><p>I made this last night and we all loved it.</div>", method},
		{"steps with pictures", soupTop + soupList + "<h2>Method</h2><ol><li><p>Soften the leeks in the butter.<figure><img src=a.jpg><figcaption>The leeks should look like this by now.</figcaption></figure><li><p>Simmer for 20 minutes.</ol>", method},
		{"notes on ingredients first", "<h1>Leek soup</h1><h2>Ingredient notes</h2><ul><li>Leeks: take young ones<li>Butter: or oil<li>Salt: any</ul><h2>Ingredients</h2>" + soupList + soupMethod, onPage},
		{"a side bar's longer recipe", "<title>Leek soup</title><main>" + page(soupList) + "</main><aside><h3>Fig cake</h3><h4>Ingredients</h4><ul><li>200 g flour<li>100 g sugar<li>2 eggs<li>1 cup milk<li>50 g butter</ul></aside>", onPage},
		{"a reader's longer recipe", page(soupList) + "<section class=comments><h2>3 comments</h2><p>Ingredients:<ul><li>200 g flour<li>100 g sugar<li>2 eggs<li>1 cup milk<li>50 g butter</ul></section>", onPage},
		{"parts with their own steps", "<h1>Leek soup</h1><h2>For the soup</h2><h3>Ingredients</h3><ul><li>3 leeks<li>50 g butter</ul><h3>Method</h3><p>Soften the leeks in the butter." +
			"<h2>For the broth</h2><h3>Ingredients</h3><ul><li>2 tsp thyme<li>salt</ul><h3>Method</h3><p>Simmer for 20 minutes.", onPage + " & " + method},
		{"parts side by side", "<h1>Leek soup</h1><h2>Soup</h2><h3>Ingredients</h3><ul><li>3 leeks<li>50 g butter</ul><h2>Broth</h2><h3>Ingredients</h3><ul><li>2 tsp thyme<li>salt</ul>" + soupMethod, onPage + " & " + method},
		{"an advert before the steps", "<h1>Leek soup</h1>" + soupList + "<div><p>Sign up and we will send you a new dish every week.</div><ul><li>Soften the leeks in the butter with the thyme.<li>Add salt and some water, and let it all simmer.</ul>",
			"steps=Soften the leeks in the butter with the thyme.|Add salt and some water, and let it all simmer."},
		{"site name in h1", "<title>Ladle | Leek soup</title><header><h1>Ladle</h1></header><article><h2>Leek soup</h2><h3>Ingredients</h3>" + soupList + soupMethod, "title=Leek soup"},
		{"a card after a long post", "<h1>The best leek soup ever</h1>" + strings.Repeat("<p>We went for a walk.", 40) + "<h2>Leek soup</h2><h3>Ingredients</h3>" + soupList + soupMethod, "title=Leek soup"},
		{"a title in two lines", "<title>Leek soup with thyme</title><h1>Leek soup<br>with thyme</h1><h2>Ingredients</h2>" + soupList + soupMethod, "title=Leek soup with thyme"},
		{"facts", "<h1>Leek soup</h1><p>Recipe by Ada van Lee<ul><li>Prep time: 10 minutes<li>Cook time: 1 hour<li>Total time: 1 hour 10 minutes<li>Serves: 4</ul><h2>Ingredients</h2>" + soupList + soupMethod, "author=Ada van Lee & yield=4 & times=10 60 70"},
		{"recipe only in a side bar", "<title>Our town</title><main><h1>Our town</h1><p>The council met on Monday and talked about the roads.</main><aside><h3>Ingredients</h3>" + soupList + soupMethod + "</aside>", "nothing"},
		{"quotation in a figure", "<h1>A book review</h1><p>She writes:<h3>Ingredients</h3><blockquote>" + soupList + "</blockquote><p>It takes 20 minutes, and I did not like it at all.", "nothing"},
		{"a cosmetic with amounts", "<h1>Face mask</h1><p>€12<button>Add to cart</button><h2>Ingredients</h2><ul><li>30 ml aqua<li>5 ml glycerin<li>2 g zinc</ul><h2>Directions</h2><p>Leave on the skin for 10 minutes.", "nothing"},
		{"a food without a price", "<h1>Pancake mix</h1><button>Add to basket</button><h2>Ingredients</h2><ul><li>Flour<li>Sugar<li>Salt</ul><h2>Directions</h2><p>Shake the bottle with some milk in it.<p>Pour the batter into a hot pan.", "nothing"},
		{"a table of measures", "<h1>Conversions</h1><h2>Common ingredients</h2><ul><li>1 cup flour = 120 g<li>1 cup sugar = 200 g<li>1 cup butter = 227 g</ul><p>Weigh things if you can, since cups vary a lot.", "nothing"},
		{"a round-up with counts", "<h1>Best soups</h1><h2>Few ingredients</h2><ul><li><a href=/a>5 ingredient onion soup</a><li><a href=/b>3 cheese soup</a></ul><p>We cook these all winter, in 20 minutes or less.", "nothing"},
		{"a remark after the steps", soupTop + soupList + "<h2>Method</h2><p>Soften the leeks in the butter.<p>Simmer for 20 minutes.<p>Note: it keeps for three days.", method},
		{"a recipe in one comment", essay + "<div class=comment><p>Ingredients:" + soupList + soupMethod + "</div>", "nothing"},
		{"a figure of speech", "<h1>Success</h1><h2>Ingredients</h2><ul><li>1 good idea<li>2 partners<li>10 clients</ul><h2>Method</h2><p>Work hard every single day.<p>Never give up on it.", "nothing"},
		{"groups in paragraphs", page("<p>For the soup: 3 leeks, 50 g butter, 1 l stock.<p>Topping: 2 tsp thyme, salt."), "lines=3 leeks|50 g butter|1 l stock|2 tsp thyme|salt"},
		{"numbers in boxes of their own", soupTop + soupList + "<h2>Method</h2><div><div>1.</div><div><p>Soften the leeks in the butter.</div></div><div><div>2.</div><div><p>Simmer for 20 minutes.</div></div>", method},
		{"short items before a sentence", soupTop + soupList + "<ol><li>Chop<li>Soften the leeks<li>Add the butter, the thyme and the salt, and simmer.</ol>", "steps=Chop|Soften the leeks|Add the butter, the thyme and the salt, and simmer."},
		{"custom elements", page("<x-count><div>4</div>servings</x-count><x-list><x-n>3</x-n><p>leeks</p><x-n>50</x-n><p>g butter</p><x-n>2</x-n><p>tsp thyme</p><p>salt</p></x-list>"), onPage},
		{"a pantry", page("<ul><li>3 leeks<li>50 g butter<li>2 tsp thyme</ul><h2>From your pantry</h2><ul><li>salt</ul>"), onPage},
		{"a grid under other cells", page("<div><h3>Soup</h3><p><b>Grams</b><p>Leeks<p>300 g<p>Butter<p>50 g<p>Flour<p>20 g</div>"), "lines=Leeks 300 g|Butter 50 g|Flour 20 g"},
		{"a short first step", "<h1>Leek soup</h1>" + soupList + "<div><p>Soften the leeks in the butter.<p>Simmer for 20 minutes.</div>", method},
		{"a post that has comments", "<div class='post comments'>" + page(soupList) + "</div>", onPage},
		{"a tool list", "<h1>Shelf</h1><h2>You will need</h2><ul><li>2 boards<li>8 screws<li>250 ml oil</ul><h2>Steps</h2><ol><li>Saw the boards to length.<li>Oil them and wait 30 minutes.</ol>", "nothing"},
	})
}

func TestFaultsOfEncoding(t *testing.T) {
	late := "<style>" + strings.Repeat(" ", 2000) + "</style>"
	named := func(name string) string { return script(`{"@type":"Recipe","name":"` + name + `",` + soupLines + `}`) }
	checkFaults(t, []fault{
		{"Latin-1", `<meta http-equiv=Content-Type content="text/html; charset=ISO-8859-1">` + named("Cr\xe8me \x96 \xbd"), "title=Crème – ½"},
		{"Shift JIS", `<meta charset=Shift_JIS>` + named("\x96\xa1\x91\x58\x8f\x60"), "title=味噌汁"},
		{"declared late", late + `<meta charset=windows-1251>` + named("\xd9\xe8"), "title=Щи"},
		{"a description that speaks of charsets", `<meta name=description content="charset=koi8-r"><meta charset=windows-1251>` + named("\xd9\xe8"), "title=Щи"},
		{"UTF-8 with a stray byte", late + "<meta charset=utf-8><!-- \xa9 -->" + named("Щи"), "title=Щи"},
	})
}

func TestRecipesInScripts(t *testing.T) {
	const fields = `"ingredients":[{"quantity":3,"name":"leeks"},{"quantity":50,"unit":{"name":"g"},"name":"butter"},{"amount":1,"unit":"l","name":"stock"},{"name":"salt"}]`
	state := func(data string) string {
		return `<title>Leek soup | Ladle</title><div id=app></div><script type="application/json">{"props":{"page":` + data + `}}</script>`
	}
	checkFaults(t, []fault{
		{"fields", state(`{"title":"Leek soup",` + fields + `,"steps":[{"text":"Boil."}]}`), "title=Leek soup & steps=Boil. & " + inMarkup},
		{"markup that a script adds", `<title>Leek soup</title><script>add({'@type':'Recipe',name:'Leek soup',` + soupLines + `,recipeInstructions:'Boil.'});</script>`, inMarkup},
		{"data in a string", `<title>Leek soup</title><script>push([1,` + strconv.Quote(`4:{"name":"Leek soup",`+soupLines+`,"recipeInstructions":["Boil."]}`) + `])</script>`, inMarkup},
		{"another dish", state(`{"title":"Onion soup",` + fields + `,"steps":["Boil."]}`), "nothing"},
		{"no steps", state(`{"title":"Leek soup",` + fields + `}`), "nothing"},
		{"keywords", state(`{"title":"Leek soup","ingredients":["leek","butter","stock","salt"],"steps":["Boil."]}`), "nothing"},
		{"a line that cannot be read", state(`{"title":"Leek soup","ingredients":["3 leeks","50 g butter","1 l stock","salt",{"ref":7}],"steps":["Boil."]}`), "nothing"},
	})
}
