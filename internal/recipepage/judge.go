package recipepage

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// isRecipe tells a recipe from a menu, a product's label, a shopping list or a
// craft project. The fewer headings say so, the more the lines themselves must.
func isRecipe(doc *extract.Document, rows []row, l *list, s steps) bool {
	switch {
	case (l.measured < 3 || l.food+l.spoons == 0) && isForSale(doc, rows, l), l.measured == 0 && l.linked == l.rows && !s.announced:
		return false
	case len(s.lines) == 0:
		return l.announced && l.label >= 0 && l.measured >= 3 && l.food >= 2 && l.amounts*2 >= l.rows
	case l.announced && s.announced:
		if l.amounts >= 2 {
			return l.food+l.measured > 0 || usedShare(l, s) > 0
		}
		return l.food+l.amounts >= 2 && l.food*4 >= l.rows && len(s.lines) >= 2 && (l.label < 0 || !cookwords.StartsWithNumber(rows[l.label].Text))
	case l.announced:
		return l.amounts >= 2 && (l.food >= 1 || l.measured >= 3) && (s.numbered || len(s.lines) > 1 || usesIngredients(l, s) || mentionsCooking(s.lines[0]))
	case l.measured < 2 || l.amounts < 3 || l.amounts*2 < l.rows || len(l.lines)*2 > l.rows*3, l.start > 0 && rows[l.start-1].label == cookwords.Other && rows[l.start-1].exact && !s.announced:
		return false
	case s.announced || s.numbered && usesIngredients(l, s) || slices.ContainsFunc(s.lines, mentionsCooking) && (s.numbered || usedShare(l, s) > 0):
		return l.food+l.spoons >= 2 || l.food+l.spoons > 0 && l.measured >= 4
	}
	return l.spoons >= 1 && l.food+l.spoons >= 3 && (s.numbered || usesIngredients(l, s))
}

// isForSale reports whether the page is a product's, by its markup, by a price
// above the list or, if the list lacks quantities or food, by a button.
func isForSale(doc *extract.Document, rows []row, l *list) bool {
	return strings.Contains(doc.Meta("og:type"), "product") ||
		slices.ContainsFunc(doc.JSONLD(), func(n extract.Node) bool { return n.Is("Product") }) ||
		slices.ContainsFunc(rows[max(l.start-8, 0):l.start], func(r row) bool { return !r.is(cookwords.Prose) && !r.Linked && cookwords.HasPrice(r.Text) }) ||
		(l.amounts < 2 || l.food == 0) && slices.ContainsFunc(doc.Blocks(), func(b extract.Block) bool { return cookwords.IsBuyButton(b.Text) })
}

// mentionsCooking reports whether a step gives a temperature or a time.
func mentionsCooking(step Line) bool {
	return strings.Contains(step.Text, "°") || cookwords.MentionsTime(step.Text)
}

func usesIngredients(l *list, s steps) bool { return usedShare(l, s) >= 0.5 }

// usedShare returns the part of the ingredients that the steps speak of.
func usedShare(l *list, s steps) float64 {
	stems := cookwords.StemSet{}
	for _, step := range s.lines {
		for stem := range cookwords.Stems(step.Text) {
			stems[stem] = true
		}
	}
	used := 0
	for _, line := range l.lines {
		if stems.Share(line.Text) >= 0.2 {
			used++
		}
	}
	return float64(used) / float64(len(l.lines))
}

// isCollection reports whether the page holds three or more recipes, each
// announced alike. A dish and its sauce are not that, nor is one list in
// several units or for several screens.
func isCollection(rows []row, lists []list, best *list) bool {
	if best.label < 0 {
		return false
	}
	var distinct []cookwords.StemSet
	for i := range lists {
		l := &lists[i]
		if l.label < 0 || l.amounts < 2 || rows[l.label].Text != rows[best.label].Text ||
			slices.ContainsFunc(distinct, func(other cookwords.StemSet) bool { return overlap(other, l) >= 0.7 }) {
			continue
		}
		if distinct = append(distinct, l.stems()); len(distinct) == 3 {
			return true
		}
	}
	return false
}
