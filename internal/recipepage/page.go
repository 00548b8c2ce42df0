// Package recipepage finds a recipe in the visible text of a page. It goes by
// the page's structure and by what ingredient lines look like.
package recipepage

import (
	"cmp"
	"slices"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// A Line is an ingredient, a step, or the heading of some.
type Line struct {
	Text    string
	Heading bool
}

// A Recipe is what the visible page gives.
type Recipe struct {
	Title, Author, Yield                   string
	Image                                  string // as the page writes it
	Ingredients, Steps                     []Line
	TotalMinutes, PrepMinutes, CookMinutes int
	// Convincing reports whether the text and the hints show that the page is one recipe.
	Convincing bool
}

// Hints are what the page's markup says.
type Hints struct {
	// Declared is set if the markup says that the page is a recipe.
	Declared    bool
	Title       string
	Ingredients []string
}

// MaxLines is the most lines on a page that is searched. With all its comments,
// the longest real page has a few thousand.
const MaxLines = 100_000

// Read returns the recipe around the likeliest list of ingredients, or nil if
// there is no such list.
func Read(doc *extract.Document, hints Hints) *Recipe {
	if len(doc.Blocks()) > MaxLines {
		return nil
	}
	rows := readRows(doc.Blocks())
	lists := findLists(rows)
	best := bestList(rows, lists, hints, cookwords.NewStemSet(headTitle(doc)))
	if best == nil {
		return nil
	}
	steps := findSteps(rows, best)
	convincing := hints.convince(doc, rows, best, steps)
	if !convincing {
		// A post may give its list twice, and the steps only with the second.
		if other := copyOf(lists, best); other != nil {
			if s := findSteps(rows, other); hints.convince(doc, rows, other, s) {
				best, steps, convincing = other, s, true
			}
		}
	}
	r := &Recipe{Ingredients: best.lines, Steps: steps.lines}
	parts := partsOf(rows, lists, best)
	if len(parts) > 1 {
		r.joinParts(rows, parts)
	}
	r.Convincing = convincing && (hints.Declared || len(parts) > 1 || !isCollection(rows, lists, best))
	var titleRow int
	r.Title, titleRow = findTitle(doc, rows, best.start)
	r.readFacts(rows, titleRow, best, steps)
	var heading *extract.Element
	if titleRow >= 0 && titleRow < best.start {
		heading = rows[titleRow].holder
	}
	r.Image = findImage(doc, r.Title, heading, rows[best.start].holder)
	r.Title = cmp.Or(cardTitle(rows, best, r.Title, titleRow), r.Title)
	return r
}

// convince reports whether the hints, a list and its steps show a recipe.
func (h Hints) convince(doc *extract.Document, rows []row, l *list, s steps) bool {
	if h.Declared {
		return l.amounts >= 2 || l.food >= 2 && len(s.lines) > 0
	}
	return isRecipe(doc, rows, l, s) && !isQuoted(doc, rows, l)
}

// isQuoted reports whether a list is in a quotation. One that starts with the
// page's own title is only a blog's way to indent its recipe.
func isQuoted(doc *extract.Document, rows []row, l *list) bool {
	quote, title := ancestor(rows[l.start].holder, "blockquote"), cookwords.Key(headTitle(doc))
	return quote != nil && !slices.ContainsFunc(rows[max(l.start-8, 0):l.start], func(r row) bool {
		return title != "" && quote.Contains(r.holder) && cookwords.Key(r.Text) == title
	})
}
