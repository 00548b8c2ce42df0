package recipepage

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// sameBox reports whether two rows are items of one list.
func sameBox(a, b *row) bool {
	if a.Hidden != b.Hidden || (a.item == nil) != (b.item == nil) {
		return false
	}
	if a.item != nil {
		return a.item.Parent == b.item.Parent || a.is(cookwords.Amount) && b.item.Tag == "li" && b.item.Parent.Parent != nil && b.item.Parent.Parent.Parent == a.item.Parent
	}
	if a.slot != nil && b.slot != nil && a.slot.Parent == b.slot.Parent && a.slot.Tag == b.slot.Tag {
		return true
	}
	x, y := a.holder, b.holder
	if x.Contains(y) && (x == y || y.Parent == x) || x.Parent == y || x.Parent == y.Parent && (x.Tag == y.Tag || x.Tag == "dt" || x.Tag == "dd") {
		return true
	}
	// Each row may have wrappers of its own, and one without an amount fewer.
	return cousins(x, y) || cousins(x, y.Parent) || cousins(x.Parent, y)
}

// cousins reports whether x and y are reached alike from one near ancestor.
func cousins(x, y *extract.Element) bool {
	for up := 0; up < 4 && x != nil && y != nil; up++ {
		if x == y {
			return up > 0
		}
		if x.Tag != y.Tag || firstClass(x) != firstClass(y) {
			return false
		}
		x, y = x.Parent, y.Parent
	}
	return false
}

func firstClass(e *extract.Element) string {
	first, _, _ := strings.Cut(strings.TrimSpace(e.Attr("class")), " ")
	return first
}

// ingredientBox returns the outermost element near e whose class or id says
// that it holds ingredients, or nil.
func ingredientBox(e *extract.Element) (box *extract.Element) {
	for up := 0; e != nil && e.Parent != nil && up < 6; e, up = e.Parent, up+1 {
		names := strings.ToLower(e.Attr("class") + " " + e.Attr("id") + " " + e.Attr("itemprop"))
		if e.Tag != "article" && len(names) < 200 && (strings.Contains(names, "ingredi") || strings.Contains(names, "zutaten")) {
			box = e
		}
	}
	return box
}

// within reports whether b lies in one of the nearest ancestors of a.
func within(a, b *extract.Element, levels int) bool {
	for ; a != nil && levels >= 0; a, levels = a.Parent, levels-1 {
		if a.Contains(b) {
			return true
		}
	}
	return false
}

// ancestor returns the nearest of e and its ancestors that has one of the tags, or nil.
func ancestor(e *extract.Element, tags ...string) *extract.Element {
	for e != nil && !slices.Contains(tags, e.Tag) {
		e = e.Parent
	}
	return e
}

func hasClass(e *extract.Element, names ...string) bool {
	classes := e.Attr("class")
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(classes, name) && slices.Contains(strings.Fields(classes), name)
	})
}
