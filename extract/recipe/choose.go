package recipe

import (
	"net/url"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// maxCandidates is the number of Recipe items on a page that are looked at.
const maxCandidates = 100

// An item is one recipe in a page's markup, which may come in several parts.
type item []extract.Node

// having returns the first part that has a value for one of the properties, and that property.
func (it item) having(properties ...string) (extract.Node, string) {
	for _, property := range properties {
		for _, part := range it {
			for v := range part.All(property) {
				if v.IsItem() || v.Raw() != "" {
					return part, property
				}
			}
		}
	}
	return extract.Node{}, ""
}

// values returns the values of the first of the properties that has any.
func (it item) values(properties ...string) []extract.Node {
	part, property := it.having(properties...)
	var values []extract.Node
	for v := range part.All(property) {
		values = append(values, v)
	}
	return values
}

// text returns the first value of the properties that is text.
func (it item) text(properties ...string) string {
	for _, v := range it.values(properties...) {
		if text := textOf(v); text != "" {
			return text
		}
	}
	return ""
}

var ingredientProperties = []string{"recipeIngredient", "ingredients", "recipeIngredients", "ingredient"}

func (it item) hasIngredients() bool {
	part, _ := it.having(ingredientProperties...)
	return part.Exists()
}

// recipeItems returns the recipes among nodes. Nodes with one name, or with
// none, are parts of one recipe.
func recipeItems(nodes []extract.Node) []item {
	var items []item
	index := map[string]int{}
	found := 0
	for _, n := range nodes {
		if !n.Is("Recipe") {
			continue
		}
		if found++; found > maxCandidates {
			break
		}
		name := field(n.Get("name"))
		if i, known := index[name]; known {
			items[i] = append(items[i], n)
		} else {
			index[name], items = len(items), append(items, item{n})
		}
	}
	if i, nameless := index[""]; nameless && len(items) == 2 {
		return []item{append(items[1-i], items[i]...)}
	}
	return items
}

// mainItem returns the recipe that the page is about, or nil if the recipes
// are those of other pages.
func mainItem(doc *extract.Document, items []item) item {
	if len(items) == 0 {
		return nil
	}
	if len(items) == 1 && (placeOf(doc, items[0]) != elsewhere || strings.Contains(doc.Title(), items[0].text("name"))) {
		return items[0]
	}
	if it := bestItem(doc, items, doc.Title(), doc.Meta("og:title")); it != nil {
		return it
	}
	// A title may be all keywords, or the same on every page of a site.
	for _, b := range doc.Blocks() {
		if b.Heading == 1 && !b.Linked {
			return bestItem(doc, items, doc.Title(), b.Text)
		}
	}
	return nil
}

// bestItem returns the item that goes with the page's address and titles, or nil.
func bestItem(doc *extract.Document, items []item, titles ...string) item {
	stems := cookwords.NewStemSet(titles...)
	var best struct {
		item
		place
		score, share float64
	}
	whole, claimants := 0, 0
	for _, it := range items {
		share, place := stems.Share(titleOf(doc, it)), placeOf(doc, it)
		score := 2*share + float64(place)
		if it.hasIngredients() {
			whole, score = whole+1, score+1.5
		}
		if place == here {
			claimants++
		}
		if best.item == nil || score > best.score+0.25 { // in doubt, the first
			best.item, best.place, best.score, best.share = it, place, score, share
		}
	}
	rivals := whole // teasers without ingredients are no rivals to a whole recipe
	if !best.hasIngredients() {
		rivals = len(items)
	}
	switch {
	case best.place == elsewhere && len(stems) > 0 && (best.share == 0 || rivals > 1 && best.share < 0.75):
		return nil
	case rivals > 2 && best.share < 0.6 && (best.place != here || claimants > 2):
		return nil
	}
	return best.item
}

// A place is where a recipe says that it is published.
type place int

const (
	elsewhere place = iota - 1
	unstated
	here
)

func placeOf(doc *extract.Document, it item) place {
	result := unstated
	for _, property := range [...]string{"url", "mainEntityOfPage", "@id"} {
		v := it[0].Get(property)
		ref := v.Raw() + v.Get("@id").Raw()
		if !strings.Contains(ref, "/") {
			continue
		}
		switch path := pathKey(doc.Resolve(ref)); {
		case path == "":
		case path == pathKey(doc.URL()) || path == pathKey(doc.Canonical()):
			return here
		case property != "@id" && (doc.URL() != "" || doc.Canonical() != ""): // an id need not be an address
			result = elsewhere
		}
	}
	return result
}

func pathKey(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.Trim(u.Path, "/"))
}
