package recipe

import (
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// maxCandidates is the number of Recipe items on a page that are looked at.
const maxCandidates = 100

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
		switch i, known := index[name]; {
		case !known:
			index[name], items = len(items), append(items, item{n})
		case isWhole(n) && !isWhole(items[i][0]):
			items[i] = slices.Insert(items[i], 0, n)
		default:
			items[i] = append(items[i], n)
		}
	}
	if i, nameless := index[""]; nameless && len(items) == 2 {
		return []item{append(items[1-i], items[i]...)}
	}
	return items
}

func isWhole(n extract.Node) bool { return item{n}.hasIngredients() && item{n}.hasSteps() }

// mainItem returns the recipe that the page is about, or nil if the recipes
// are those of other pages.
func mainItem(doc *extract.Document, nodes []extract.Node) item {
	items := recipeItems(nodes)
	if len(items) == 0 {
		return nil
	}
	if len(items) == 1 {
		switch it := items[0]; placeOf(doc, it) {
		case here:
			return it
		case unstated:
			if bearsName(doc, it, doc.Title(), doc.Meta("og:title")) || rolesOf(nodes)[it[0]] != cited && !isAside(it) || bearsName(doc, it, mainHeading(doc)) {
				return it
			}
			return nil
		case elsewhere:
			if titleOf(doc, it) == "" {
				return it
			}
		}
	}
	roles := rolesOf(nodes)
	it := bestItem(doc, items, roles, doc.Title(), doc.Meta("og:title"))
	if it != nil && (placeOf(doc, it) == here || bearsName(doc, it, doc.Title(), doc.Meta("og:title"))) {
		return it
	}
	// A title may be all keywords, or the same on every page of a site.
	if heading := mainHeading(doc); heading != "" {
		return bestItem(doc, items, roles, doc.Title(), heading)
	}
	return it
}

// mainHeading returns the page's first <h1> that is no link, or "".
func mainHeading(doc *extract.Document) string {
	for _, b := range doc.Blocks() {
		if b.Heading == 1 && !b.Linked {
			return b.Text
		}
	}
	return ""
}

// bearsName reports whether the titles have most of a recipe's name.
func bearsName(doc *extract.Document, it item, titles ...string) bool {
	return cookwords.NewStemSet(titles...).Share(titleOf(doc, it)) > 0.5
}

// isAside reports whether a recipe's microdata lies in a quotation or a side bar.
func isAside(it item) bool {
	for e := it[0].Element(); e != nil; e = e.Parent {
		if e.Tag == "blockquote" || e.Tag == "aside" {
			return true
		}
	}
	return false
}

// isUpstaged reports whether the markup is a teaser that does not say so: the
// page's titles share no word with it, and the page shows another recipe, or just a card without steps.
func isUpstaged(doc *extract.Document, it item, r *Recipe) bool {
	if r.Title == "" || len(r.Ingredients) == 0 || strings.Contains(doc.Title(), r.Title) ||
		cookwords.NewStemSet(doc.Title(), doc.Meta("og:title")).Share(r.Title) > 0 || placeOf(doc, it) == here {
		return false
	}
	heading := mainHeading(doc)
	if heading == "" || cookwords.NewStemSet(heading).Share(r.Title) > 0 {
		return false
	}
	if it[0].Element() == nil {
		if other := mainItem(doc, doc.Microdata()); other.hasIngredients() && bearsName(doc, other, heading) {
			return true
		}
	}
	shown := recipepage.Read(doc, recipepage.Hints{Ingredients: r.Ingredients})
	if it[0].Element() != nil && len(r.Instructions) == 0 && (shown == nil || len(shown.Steps) == 0) {
		return true
	}
	return shown != nil && shown.Convincing && recipepage.StemsOf(shown.Ingredients).Share(strings.Join(r.Ingredients, " ")) < 0.3
}

// A role is what the other items on a page say of an item.
type role int

const (
	cited   role = iota + 1 // a member of a list, the subject of a review, or merely mentioned
	subject                 // the page's main entity
)

func rolesOf(nodes []extract.Node) map[extract.Node]role {
	roles := map[extract.Node]role{}
	for _, n := range nodes {
		for _, property := range [...]string{"itemListElement", "item", "itemReviewed", "mentions", "citation", "subjectOf", "isBasedOn", "isRelatedTo", "hasPart"} {
			for v := range n.All(property) {
				if property != "hasPart" || n.Is("CollectionPage", "Collection") {
					roles[v] = max(roles[v], cited)
				}
			}
		}
		for v := range n.All("mainEntity") {
			roles[v] = subject
		}
	}
	return roles
}

// bestItem returns the item that goes with the page's address and titles, or nil.
func bestItem(doc *extract.Document, items []item, roles map[extract.Node]role, titles ...string) item {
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
		if roles[it[0]] == subject {
			score++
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
	case best.place != here && len(stems) > 0 && roles[best.item[0]] == cited && (best.cover < 0.5 || rivals > 1 && best.share <= 0.5):
		return nil
	case rivals > 1 && best.share <= 0.5 && best.place != here && roles[best.item[0]] != subject && len(stems) > 0 && (!best.hasSteps() || cookwords.IsRoundUp(mainHeading(doc))):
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
