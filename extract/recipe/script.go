package recipe

import (
	"slices"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// readScripts reads a recipe that a page holds only as data for its scripts.
// No standard says what such data means, so it must bear the page's title, have
// steps, be readable to the last line and, unless its type is Recipe, read as a
// sound list of ingredients.
func readScripts(doc *extract.Document) (*Recipe, error) {
	nodes := doc.ScriptData("recipeIngredient", "ingredients")
	if len(nodes) == 0 {
		return nil, extract.ErrNoData
	}
	title := recipepage.Title(doc)
	stems := cookwords.NewStemSet(title)
	for _, n := range nodes[:min(len(nodes), maxCandidates)] {
		it := item{n}
		name := it.text("name", "title")
		if stems.Share(name) < 0.75 || cookwords.NewStemSet(name).Share(title) < 0.5 {
			continue
		}
		values := it.values(ingredientProperties...)
		lines, err := readIngredients(values)
		if err != nil || slices.ContainsFunc(values, isUnreadable) {
			continue
		}
		r := readFacts(doc, it)
		if r.setIngredients(lines); len(r.Ingredients) > 0 && (n.Is("Recipe") || !isPoor(r.Ingredients)) && len(r.Instructions) > 0 {
			r.Title = name
			complete(doc, r)
			return r, nil
		}
	}
	return nil, extract.ErrNoData
}

func isUnreadable(v extract.Node) bool {
	lines, _ := readIngredients([]extract.Node{v})
	return len(lines) == 0
}
