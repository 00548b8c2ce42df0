package recipe_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
)

func read(page string) (*recipe.Recipe, error) {
	return recipe.Extract(extract.NewDocument([]byte(page), "", "https://soup.example/leek"))
}

func mustRead(t *testing.T, page string) *recipe.Recipe {
	t.Helper()
	r, err := read(page)
	if err != nil {
		t.Errorf("%v\nin %s", err, page)
		return &recipe.Recipe{}
	}
	return r
}

func script(json string) string { return `<script type="application/ld+json">` + json + `</script>` }

const soupLines = `"recipeIngredient":["3 leeks","50 g butter","1 l stock","salt"]`

// soup returns the JSON-LD of a recipe with the given further properties.
func soup(properties string) string {
	return script(`{"@type":"Recipe","name":"Leek soup",` + properties + `}`)
}

func checkList(t *testing.T, what string, got []string, want string) {
	t.Helper()
	if joined := strings.Join(got, "|"); joined != want {
		t.Errorf("%s:\n got %s\nwant %s", what, joined, want)
	}
}

func TestEveryField(t *testing.T) {
	got := mustRead(t, `<html lang="en-GB"><link rel=canonical href="/leek-soup">`+soup(`
		"recipeIngredient":["3 leeks","50 g butter","For the croutons:","2 slices bread","1 tbsp oil"],
		"recipeInstructions":[{"@type":"HowToStep","name":"Soften","text":"Soften the leeks."},"Simmer."],
		"image":{"url":"/leek.jpg"},"author":[{"name":"By Ada"},"Bo"],"recipeYield":["4","4 bowls"],
		"prepTime":"PT10M","cookTime":"half: 30 minutes","description":"Green &amp; mild.",
		"recipeCuisine":"Welsh, British","recipeCategory":["Soup"],
		"aggregateRating":{"ratingValue":"4,5","ratingCount":"1,204"},"nutrition":{"calories":"210 kcal","fatContent":""}`))
	want := &recipe.Recipe{
		Title: "Leek soup", Ingredients: []string{"3 leeks", "50 g butter", "2 slices bread", "1 tbsp oil"},
		Groups: []recipe.Group{
			{Ingredients: []string{"3 leeks", "50 g butter"}},
			{Name: "For the croutons", Ingredients: []string{"2 slices bread", "1 tbsp oil"}},
		},
		Instructions: []string{"Soften the leeks.", "Simmer."},
		Image:        "https://soup.example/leek.jpg", Author: "Ada, Bo", Yield: "4 bowls",
		TotalMinutes: 40, PrepMinutes: 10, CookMinutes: 30, Description: "Green & mild.", Snippet: "Green & mild.",
		CanonicalURL: "https://soup.example/leek-soup", Language: "en-GB",
		Cuisines: []string{"Welsh", "British"}, Categories: []string{"Soup"},
		Rating: &recipe.Rating{Value: 4.5, Best: 5, Count: 1204}, Nutrition: map[string]string{"calories": "210 kcal"},
		Strategy: "json-ld",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestWhatIsNotGivenIsLeftOut(t *testing.T) {
	got := mustRead(t, soup(soupLines+`,"image":"javascript:x()","author":"https://a.example","recipeYield":0,"totalTime":"PT0M",
		"aggregateRating":{"ratingValue":0}`))
	want := &recipe.Recipe{Title: "Leek soup", Ingredients: []string{"3 leeks", "50 g butter", "1 l stock", "salt"}, Strategy: "json-ld"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestIngredientsInMarkup(t *testing.T) {
	for value, want := range map[string]string{
		`"2 eggs\nsalt<br>pepper"`:                                           "2 eggs|salt|pepper",
		`"2 eggs, 1 leek, sliced, 50 g butter"`:                              "2 eggs|1 leek, sliced|50 g butter",
		`[["2 eggs"],["salt",""],null]`:                                      "2 eggs|salt",
		`["2\r\neggs","1 leek,\nsliced","1 pear\n2 figs"]`:                   "2 eggs|1 leek, sliced|1 pear|2 figs",
		`["▢ 1 onion (, diced)","- 2 eggs ((large))","*"]`:                   "1 onion (diced)|2 eggs (large)",
		`["<b>Dough</b>","1 egg","--- Top ---","2 figs"]`:                    "1 egg|2 figs",
		`["DOUGH","1 egg","FILLING","2 figs"]`:                               "1 egg|2 figs",
		`["1 egg","EVOO","2 figs"]`:                                          "1 egg|EVOO|2 figs",
		`["1 egg","2 figs","salt","1 egg","2 figs","salt"]`:                  "1 egg|2 figs|salt",
		`["1 9" crust", "2 figs"]`:                                           `1 9" crust|2 figs`,
		`[{"value":2,"name":"rice","unitText":"cups"},{"name":"salt"}]`:      "2 cups rice|salt",
		`{"@type":"ItemList","name":"A","itemListElement":["1 egg","salt"]}`: "1 egg|salt",
	} {
		checkList(t, value, mustRead(t, soup(`"recipeIngredient":`+value)).Ingredients, want)
	}
}

func TestStepsInMarkup(t *testing.T) {
	for value, want := range map[string]string{
		`"1. Chop.\n2. Fry."`: "Chop.|Fry.",
		`["Step 1","Chop.","Step 2: Fry.","1.5 l of stock go in."]`:                                   "Chop.|Fry.|1.5 l of stock go in.",
		`"<h3>Base</h3><p>Chop.</p><p><strong>Top</strong></p><p>Fry.</p>"`:                           "Chop.|Fry.",
		`["For the base:","Chop.","For the best taste, serve it hot."]`:                               "Chop.|For the best taste, serve it hot.",
		`[{"@type":"HowToStep","name":"Chop."},{"@type":"HowToStep","text":"","description":"Fry."}]`: "Chop.|Fry.",
		`{"@id":"#s","@type":"HowToSection","name":"Base","itemListElement":["Chop.",{"@id":"#s"}]}`:  "Chop.",
		`{"@type":"ItemList","itemListElement":[{"@type":"ListItem","item":{"text":"Chop."}}]}`:       "Chop.",
	} {
		checkList(t, value, mustRead(t, soup(soupLines+`,"recipeInstructions":`+value)).Instructions, want)
	}
}

func TestLargestImage(t *testing.T) {
	social := func(name string) string {
		return `<meta property=og:image content=/` + name + `><meta property=og:image:width content=1200><meta property=og:image:height content=630>`
	}
	for page, want := range map[string]string{
		soup(soupLines + `,"image":["/a.jpg","/b.jpg"]`):                                          "a.jpg",
		soup(soupLines + `,"image":["/a-225x225.jpg",{"url":"/b.jpg","width":900,"height":600}]`): "b.jpg",
		social("b.jpg") + soup(soupLines+`,"image":"/a.jpg?w=300&h=300"`):                         "b.jpg",
		social("logo.png") + soup(soupLines+`,"image":"/a.jpg"`):                                  "a.jpg",
		social("b.jpg") + soup(soupLines):                                                         "b.jpg",
	} {
		if got := mustRead(t, page).Image; got != "https://soup.example/"+want {
			t.Errorf("image = %s, want %s, in %s", got, want, page)
		}
	}
}

func TestTheRecipeThatThePageIsAbout(t *testing.T) {
	other := func(name string) string {
		return script(`{"@type":"Recipe","name":"` + name + `","url":"/` + name + `","recipeIngredient":["1 ` + name + `"]}`)
	}
	for name, page := range map[string]string{
		"by title":                "<title>Leek Soup | Ladle</title>" + other("fig") + soup(soupLines),
		"by address":              other("fig") + other("plum") + soup(soupLines+`,"mainEntityOfPage":{"@id":"/leek/"}`),
		"by heading":              "<title>Ladle</title><h1>Leek soup</h1>" + soup(soupLines+`,"url":"/?p=1/2"`) + other("fig"),
		"among teasers":           strings.Repeat(script(`{"@type":"Recipe","name":"Fig"},{"@type":"Recipe","name":"Plum"}`), 2) + soup(soupLines),
		"in two parts, by name":   soup(`"author":"Ada"`) + soup(soupLines),
		"in two parts, one blank": script(`{"@type":"Recipe",`+soupLines+`}`) + soup(`"author":"Ada"`),
	} {
		r := mustRead(t, page)
		checkList(t, name, append([]string{r.Title}, r.Ingredients...), "Leek soup|3 leeks|50 g butter|1 l stock|salt")
	}
	for name, page := range map[string]string{
		"a round-up":       "<title>Three jams</title>" + other("fig") + other("plum") + other("pear"),
		"a teaser":         "<title>About us</title>" + other("fig"),
		"stars, no recipe": "<title>Leek soup</title>" + soup(`"aggregateRating":{"ratingValue":5}`),
		"a cut list":       `<script type="application/ld+json">{"@type":"Recipe","name":"A","recipeIngredient":["3 leeks","50 g`,
	} {
		if r, err := read(page); !errors.Is(err, extract.ErrNoData) {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestMicrodataRecipes(t *testing.T) {
	const open = `<title>Leek soup</title><div itemscope itemtype="http://schema.org/Recipe"><b itemprop=name>Ada</b><h2 itemprop=name>Leek soup</h2>`
	for name, rest := range map[string]string{
		"a line each":      `<div itemprop=ingredients><p>3</p><p>leeks</p></div><meta itemprop=ingredients content="50 g butter">`,
		"nested in itself": `<ul itemprop=recipeIngredient><li itemprop=recipeIngredient>3 leeks<li itemprop=recipeIngredient>50 g butter</ul>`,
		"out of scope":     `</div><meta itemprop=recipeIngredient content="3 leeks"><meta itemprop=recipeIngredient content="50 g butter">`,
		"names only":       `<h3>Ingredients</h3><ul><li>3 <a href=/l itemprop=ingredients>leeks</a><li>50 g <span itemprop=ingredients>butter</span></ul>`,
		"in fields": `<p itemprop=ingredient itemscope><i itemprop=amount>3</i> <i itemprop=name>leeks</i>
			<p itemprop=ingredient itemscope><i itemprop=amount>50 g</i> <i itemprop=name>butter</i>`,
	} {
		r := mustRead(t, open+rest)
		checkList(t, name, append([]string{r.Title, r.Strategy[:min(9, len(r.Strategy))]}, r.Ingredients...), "Leek soup|microdata|3 leeks|50 g butter")
	}
}

func TestPoorMarkupGivesWayToThePage(t *testing.T) {
	const visible = `<h2>Ingredients</h2><ul><li>3 leeks, sliced<li>50 g butter<li>1,5 l stock<li>2 tsp salt</ul>`
	for _, value := range []string{
		`[]`, `["leek","butter","stock","salt"]`, `"3 leeks, sliced50 g butter1,5 l stock2 tsp salt"`,
		`["3 leeks"," sliced","50 g butter","1","5 l stock","2 tsp salt"]`, `["3 leeks","50 butter","1,5 stock","2 salt"]`,
	} {
		r := mustRead(t, soup(`"recipeIngredient":`+value)+visible)
		checkList(t, value, append(r.Ingredients, r.Strategy), "3 leeks, sliced|50 g butter|1,5 l stock|2 tsp salt|json-ld+page")
	}
	r := mustRead(t, soup(`"recipeIngredient":["figs","honey"]`)+visible)
	checkList(t, "the list of another dish", r.Ingredients, "figs|honey")
}

func TestI15_SnippetLeavesOutMarkedText(t *testing.T) {
	const description = `,"description":"A mild soup. The secret is a grating of nutmeg at the very end. Serve it hot."`
	for body, want := range map[string]string{
		`<p data-nosnippet>Cookies help us.</p>`:                                                         "A mild soup. The secret is a grating of nutmeg at the very end. Serve it hot.",
		`<p>The secret is <SPAN DATA-NOSNIPPET>a grating of <span>nutmeg</span></SPAN> at the very end.`: "A mild soup. Serve it hot.",
		`<div data-nosnippet><div>Hello.</div>A mild soup. Serve it hot.</div>`:                          "The secret is a grating of nutmeg at the very end.",
	} {
		if got := mustRead(t, soup(soupLines+description)+body).Snippet; got != want {
			t.Errorf("with %s\n got %q\nwant %q", body, got, want)
		}
	}
	long := mustRead(t, soup(soupLines+`,"description":"`+strings.Repeat("crème ", 50)+`"`)).Snippet
	if utf8.RuneCountInString(long) > 160 || !strings.HasSuffix(long, " crème…") {
		t.Errorf("snippet of a long description = %q", long)
	}
}
