package recipe

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
)

// markupStrategy reads a schema.org Recipe from the given kind of markup, and
// turns to the visible page for what the markup does badly.
func markupStrategy(name string, nodes func(*extract.Document) []extract.Node) extract.Strategy[*Recipe] {
	return extract.Strategy[*Recipe]{Name: name, Read: func(doc *extract.Document) (*Recipe, error) {
		it := mainItem(doc, nodes(doc))
		if it == nil {
			return nil, extract.ErrNoData
		}
		isMicrodata := it[0].Element() != nil
		if !isMicrodata && !it.hasSteps() {
			it = append(it, mainItem(doc, doc.Microdata())...) // a page may spread one recipe over both
		}
		lines, err := readIngredients(it.values(ingredientProperties...))
		if err != nil {
			return nil, err
		}
		r := readFacts(doc, it)
		if isMicrodata && (len(lines) == 0 || !it.hasSteps()) {
			ingredients, steps := strayLines(doc, it)
			if r.Instructions == nil {
				r.Instructions = tidySteps(steps)
			}
			if len(lines) == 0 || len(steps) > 0 && len(ingredients) > len(lines) {
				lines = ingredients
			}
		}
		if r.setIngredients(lines); isUpstaged(doc, it, r) {
			return nil, extract.ErrNoData
		}
		if mendFromVisible(doc, r, it) {
			r.Strategy = name + "+page"
		}
		if len(r.Ingredients) == 0 || len(r.Ingredients) == 1 && isNotice(r.Ingredients[0]) {
			return nil, extract.ErrNoData
		}
		complete(doc, r)
		return r, nil
	}}
}

// readFacts reads all but the ingredients.
func readFacts(doc *extract.Document, it item) *Recipe {
	return &Recipe{
		Title:        titleOf(doc, it),
		Instructions: stepsOf(it),
		Image:        imageOf(doc, dereference(doc, it.values("image", "photo", "thumbnailUrl"))),
		Author:       cmp.Or(namesOf(dereference(doc, it.values("author"))), namesOf(dereference(doc, it.values("creator")))),
		Yield:        yieldOf(it.values("recipeYield", "yield")),
		TotalMinutes: minutesOf(it.values("totalTime")),
		PrepMinutes:  minutesOf(it.values("prepTime")),
		CookMinutes:  minutesOf(it.values("cookTime", "performTime")),
		Description:  it.text("description", "summary"),
		Language:     languageOf(it.values("inLanguage")),
		Cuisines:     termsOf(it.values("recipeCuisine")),
		Categories:   termsOf(it.values("recipeCategory")),
		Rating:       ratingOf(it.values("aggregateRating")),
		Nutrition:    nutritionOf(it.values("nutrition")),
	}
}

// dereference replaces each string that is the id of an item by that item.
func dereference(doc *extract.Document, values []extract.Node) []extract.Node {
	for i, v := range values[:min(len(values), maxTerms)] {
		if id := v.Raw(); strings.Contains(id, "#") {
			if at := slices.IndexFunc(doc.JSONLD(), func(n extract.Node) bool { return n.Get("@id").Raw() == id }); at >= 0 {
				values[i] = doc.JSONLD()[at]
			}
		}
	}
	return values
}

// titleOf returns a recipe's name. In microdata, the names of its author or its
// ingredients often stray into it: the right one is that which the page bears.
func titleOf(doc *extract.Document, it item) string {
	if it[0].Element() == nil {
		return it.text("name", "headline")
	}
	stems := cookwords.NewStemSet(doc.Title(), doc.Meta("og:title"))
	title, best := "", 0.0
	names := it.values("name", "headline")
	for _, v := range names[:min(len(names), maxTerms)] {
		text := textOf(v)
		if len(text) > 300 || strings.EqualFold(text, doc.Meta("og:site_name")) {
			continue
		}
		score := 2 * stems.Share(text)
		if e := v.Element(); e != nil && (e.Tag == "h1" || e.Tag == "h2" || e.Tag == "h3") {
			score += 1.5
		}
		if len(names) == 1 && (score > 0 || !holdsOtherTitle(it[0].Element(), v.Element(), stems)) {
			score++
		}
		if score > best {
			title, best = text, score
		}
	}
	return title
}

// holdsOtherTitle reports whether a recipe has a main heading, apart from name, that goes with the page's title.
func holdsOtherTitle(recipe, name *extract.Element, title cookwords.StemSet) bool {
	for e := range recipe.Descendants() {
		if e.Tag == "h1" {
			return !e.Contains(name) && len(e.Multiline()) <= 300 && title.Share(e.Multiline()) > 0.5
		}
	}
	return false
}

// maxField is the length in bytes of the longest value that is read as a name,
// a description or any other single fact.
const maxField = 16 << 10

// field returns a value as plain text, or "" if it is absurdly long.
func field(v extract.Node) string {
	if raw := v.Raw(); len(raw) <= maxField {
		return plain.Text(raw)
	}
	return ""
}

// shownText returns the text of the element that holds a piece of microdata.
func shownText(v extract.Node) string {
	if e := v.Element(); len(e.Multiline()) <= maxField {
		return plain.Text(e.Multiline())
	}
	return ""
}

// textOf returns the words of a value: an item's name, or the text of a link
// rather than its address.
func textOf(v extract.Node) string {
	if v.IsItem() {
		if name := v.Get("name"); name.Exists() && !name.IsItem() {
			return textOf(name)
		}
		return shownText(v)
	}
	if e := v.Element(); e != nil && e.Tag == "a" && !e.HasAttr("content") {
		return shownText(v)
	}
	return field(v)
}

// maxTerms bounds the authors, cuisines and categories of a recipe.
const maxTerms = 32

func namesOf(values []extract.Node) string {
	var names []string
	for _, v := range values[:min(len(values), maxTerms)] {
		name := cmp.Or(textOf(v), textOf(v.Get("author"))) // a Role repeats the property
		if name == "" {
			name = strings.TrimSpace(field(v.Get("givenName")) + " " + field(v.Get("familyName")))
		}
		if name = personName(name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// personName returns a name without its "by", or "" if s is no name.
func personName(s string) string {
	if isWebAddress(s) || isBlank(s) || strings.IndexAny(s, "#/") == 0 || len(s) > 200 || !strings.ContainsFunc(s, unicode.IsLetter) {
		return ""
	}
	name, _ := cookwords.CutByline(s)
	if word := strings.TrimSuffix(s, name); word == "Von " || word == "Por " || word == "Par " {
		return s // these are names too
	}
	return name
}

// yieldOf prefers "4 servings" to the bare "4" that often comes before it.
func yieldOf(values []extract.Node) string {
	var yield string
	for _, v := range values[:min(len(values), maxTerms)] {
		text := field(v)
		if whole, zeros, _ := strings.Cut(text, "."); zeros == "0" || zeros == "00" {
			text = whole
		}
		if v.IsItem() {
			text = strings.TrimSpace(quantityOf(v) + " " + unitOf(v))
		}
		if text = tidyYield(text); text != "" && (yield == "" || strings.HasPrefix(text, yield+" ") || !cookwords.HasNumber(yield) && cookwords.HasNumber(text)) {
			yield = text
		}
	}
	return yield
}

// tidyYield undoes what a template has put around the author's words, or around none.
func tidyYield(text string) string {
	if len(text) > 200 || isBlank(text) {
		return ""
	}
	if caption, rest, found := strings.Cut(text, ": "); found && !cookwords.HasNumber(caption) && cookwords.Caption(caption) == cookwords.Yield {
		text = rest
	}
	words := slices.CompactFunc(strings.Fields(text), strings.EqualFold)
	if len(words) == 0 || words[0] == "0" || len(words) == 1 && !cookwords.HasNumber(text) && cookwords.Caption(text) == cookwords.Yield {
		return ""
	}
	return strings.Join(words, " ")
}

func minutesOf(values []extract.Node) int {
	for _, v := range values[:min(len(values), maxTerms)] {
		text := cmp.Or(field(v), field(v.Get("maxValue")), field(v.Get("minValue")), field(v.Get("value")), field(v.Get("name")))
		if unit := cmp.Or(unitOf(v), wordAfter(v.Element(), text)); cookwords.Key(text) == "" && cookwords.Minutes(text+" "+unit) > 0 {
			text += " " + unit
		}
		if minutes := cmp.Or(cookwords.Minutes(text), cookwords.Minutes(shownText(v))); minutes > 0 {
			return minutes
		}
	}
	return 0
}

// wordAfter returns the word that follows an element's text on its line.
func wordAfter(e *extract.Element, text string) string {
	if e == nil || e.Parent == nil || e.Multiline() != text || len(e.Parent.Multiline()) > 60 || strings.Count(e.Parent.Multiline(), text) != 1 {
		return ""
	}
	_, after, _ := strings.Cut(e.Parent.Multiline(), text)
	word, _, _ := strings.Cut(strings.TrimLeft(after, " "), " ")
	return word
}

func languageOf(values []extract.Node) string {
	if len(values) == 0 {
		return ""
	}
	tag := strings.ReplaceAll(cmp.Or(field(values[0]), field(values[0].Get("alternateName"))), "_", "-")
	if primary, _, _ := strings.Cut(tag, "-"); len(primary) > 3 {
		return "" // a name, such as "English"
	}
	return tag
}

func termsOf(values []extract.Node) []string {
	var terms []string
	for _, v := range values[:min(len(values), maxTerms)] {
		for term := range strings.SplitSeq(textOf(v), ",") {
			if term = strings.TrimSpace(term); term != "" && len(terms) < maxTerms && !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
}

func ratingOf(values []extract.Node) *Rating {
	if len(values) == 0 {
		return nil
	}
	number := func(property string) float64 {
		n, _ := cookwords.CutNumber(field(values[0].Get(property)))
		return n
	}
	count := func(property string) float64 {
		n, _ := cookwords.CutNumber(noSeparators.Replace(strings.TrimSuffix(field(values[0].Get(property)), ".0")))
		return min(n, 1e9)
	}
	r := Rating{Value: number("ratingValue"), Best: cmp.Or(number("bestRating"), 5), Count: int(cmp.Or(count("ratingCount"), count("reviewCount")))}
	if r.Value <= 0 || r.Value > r.Best {
		return nil
	}
	return &r
}

var noSeparators = strings.NewReplacer(",", "", ".", "", " ", "")

func nutritionOf(values []extract.Node) map[string]string {
	if len(values) == 0 {
		return nil
	}
	var facts map[string]string
	for _, name := range [...]string{
		"servingSize", "calories", "fatContent", "saturatedFatContent", "unsaturatedFatContent", "transFatContent",
		"carbohydrateContent", "sugarContent", "fiberContent", "proteinContent", "sodiumContent", "cholesterolContent",
	} {
		if amount := field(values[0].Get(name)); cookwords.HasNumber(amount) {
			if facts == nil {
				facts = map[string]string{}
			}
			facts[name] = amount
		}
	}
	return facts
}
