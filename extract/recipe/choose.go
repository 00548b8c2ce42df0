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
				if v.IsItem() || !isBlank(v.Raw()) || property == "image" && v.Element() != nil {
					return part, property
				}
			}
		}
	}
	return extract.Node{}, ""
}

// isBlank reports whether a value is what a template prints for none.
func isBlank(raw string) bool {
	return raw == "" || raw == "null" || raw == "undefined" || raw == "false" || raw == "None"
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

var (
	ingredientProperties = []string{"recipeIngredient", "ingredients", "recipeIngredients", "ingredient"}
	stepProperties       = []string{"recipeInstructions", "instructions", "recipeInstruction", "step", "steps", "directions"}
)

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
func mainItem(doc *extract.Document, nodes []extract.Node) item {
	items := recipeItems(nodes)
	if len(items) == 0 {
		return nil
	}
	if len(items) == 1 && (placeOf(doc, items[0]) != elsewhere || titleOf(doc, items[0]) == "") {
		return items[0]
	}
	cited := citedNodes(nodes)
	if it := bestItem(doc, items, cited, doc.Title(), doc.Meta("og:title")); it != nil {
		return it
	}
	// A title may be all keywords, or the same on every page of a site.
	for _, b := range doc.Blocks() {
		if b.Heading == 1 && !b.Linked {
			return bestItem(doc, items, cited, doc.Title(), b.Text)
		}
	}
	return nil
}

// citedNodes returns the nodes that are members of a list or subjects of a review.
func citedNodes(nodes []extract.Node) map[extract.Node]bool {
	cited := map[extract.Node]bool{}
	for _, n := range nodes {
		for _, property := range [...]string{"itemListElement", "item", "itemReviewed"} {
			for v := range n.All(property) {
				cited[v] = true
			}
		}
	}
	return cited
}

// bestItem returns the item that goes with the page's address and titles, or nil.
func bestItem(doc *extract.Document, items []item, cited map[extract.Node]bool, titles ...string) item {
	stems := cookwords.NewStemSet(titles...)
	var best struct {
		item
		place
		score, share, cover float64
	}
	whole, claimants := 0, 0
	for _, it := range items {
		// share is how much of the name is in the titles, and cover how much of a title in the name.
		name, place := titleOf(doc, it), placeOf(doc, it)
		share, cover, own := stems.Share(name), 0.0, cookwords.NewStemSet(name)
		for _, title := range titles {
			cover = max(cover, own.Share(title[:min(len(title), 500)]))
		}
		score := 2*share + cover + float64(place)
		if it.hasIngredients() {
			whole, score = whole+1, score+1.5
		}
		if place == here {
			claimants++
		}
		if best.item == nil || score > best.score+0.25 { // in doubt, the first
			best.item, best.place, best.score, best.share, best.cover = it, place, score, share, cover
		}
	}
	rivals := whole // teasers without ingredients are no rivals to a whole recipe
	if !best.hasIngredients() {
		rivals = len(items)
	}
	switch {
	case best.place == elsewhere && len(stems) > 0 && (best.share <= 0.5 || rivals > 1 && best.share < 0.75):
		return nil
	case best.place != here && len(stems) > 0 && cited[best.item[0]] && best.cover < 0.5:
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
		switch u, err := url.Parse(doc.Resolve(ref)); {
		case err != nil || pathKey(u) == "" && u.RawQuery == "":
		case isAt(u, doc.URL()) || isAt(u, doc.Canonical()):
			return here
		case property != "@id" && (doc.URL() != "" || doc.Canonical() != ""): // an id need not be an address
			result = elsewhere
		}
	}
	return result
}

// isAt reports whether u has the path of a page and no parameter with another
// value. Hosts are not compared: sites have several.
func isAt(u *url.URL, page string) bool {
	p, err := url.Parse(page)
	if err != nil || page == "" || pathKey(u) != pathKey(p) {
		return false
	}
	if u.RawQuery == "" {
		return true
	}
	own := u.Query()
	for name, values := range p.Query() {
		if own.Has(name) && own.Get(name) != values[0] {
			return false
		}
	}
	return true
}

func pathKey(u *url.URL) string { return strings.ToLower(strings.Trim(u.Path, "/")) }
