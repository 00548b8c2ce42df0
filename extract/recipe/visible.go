package recipe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// readVisible reads a recipe from a page that has no markup for it.
func readVisible(doc *extract.Document) (*Recipe, error) {
	if len(doc.Blocks()) > recipepage.MaxLines {
		return nil, fmt.Errorf("%w: it has more than 100,000 lines of text", extract.ErrNoData)
	}
	found := recipepage.Read(doc, recipepage.Hints{})
	if found == nil || !found.Convincing {
		return nil, extract.ErrNoData
	}
	r := &Recipe{}
	if r.setIngredients(found.Ingredients); len(found.Ingredients) > maxLines {
		return nil, errLongList
	} else if len(r.Ingredients) == 0 {
		return nil, extract.ErrNoData
	}
	r.fillFrom(doc, found)
	complete(doc, r)
	return r, nil
}

// fillFrom adds what the visible page gives and r lacks.
func (r *Recipe) fillFrom(doc *extract.Document, found *recipepage.Recipe) {
	if len(r.Instructions) == 0 {
		r.Instructions = tidySteps(found.Steps)
	}
	r.Title = cmp.Or(r.Title, plain.Text(found.Title))
	r.Yield = cmp.Or(r.Yield, found.Yield)
	if r.TotalMinutes == 0 {
		r.TotalMinutes = found.TotalMinutes
		r.PrepMinutes = cmp.Or(r.PrepMinutes, found.PrepMinutes)
		r.CookMinutes = cmp.Or(r.CookMinutes, found.CookMinutes)
	}
	if r.Author == "" {
		r.Author = cmp.Or(found.Author, pageAuthor(doc))
	}
	if r.Image == "" {
		r.Image = cmp.Or(pageImage(doc), webAddress(doc, found.Image))
	}
}

// mendFromVisible turns to the visible page if the markup is poor, and reports
// whether it took the ingredients from there. Sound JSON-LD, the common case,
// never pays for the page's outline.
func mendFromVisible(doc *extract.Document, r *Recipe, it item) (replaced bool) {
	isMicrodata := it[0].Element() != nil
	crude := marksBlock(it)
	poor := isPoor(r.Ingredients) || crude
	if !poor && !isMicrodata && len(r.Instructions) > 0 {
		return false
	}
	found := recipepage.Read(doc, recipepage.Hints{Declared: true, Title: r.Title, Ingredients: r.Ingredients})
	if found == nil || !found.Convincing {
		return false
	}
	// Microdata often marks only part of each line, or only some lines.
	if replaced = (poor || isMicrodata) && isBetter(found, r.Ingredients, crude); replaced {
		r.setIngredients(found.Ingredients)
	}
	r.fillFrom(doc, found)
	return replaced
}

// marksBlock reports whether microdata marks a whole section as one ingredient,
// with whatever headings, buttons and cells are in it; or whether JSON-LD has
// several such, as when a template cuts a text at what it takes for numbering.
func marksBlock(it item) bool {
	values := it.values(ingredientProperties...)
	return slices.ContainsFunc(values[:min(len(values), maxTerms)], func(v extract.Node) bool {
		if e := v.Element(); e != nil {
			return strings.Count(e.Multiline(), "\n") >= 4
		}
		_, rest, _ := strings.Cut(v.Raw(), "\n")
		return len(values) > 1 && cookwords.StartsWithNumber(rest)
	})
}

// isPoor reports whether ingredient lines show one of the faults of careless
// markup: few of them, few quantities, no units, a list in one string, or one cut at commas.
func isPoor(lines []string) bool {
	amounts := 0
	for _, line := range lines {
		if cookwords.HasNumber(line) {
			amounts++
		}
		if isFragment(line) {
			return true
		}
	}
	return len(lines) <= 3 || amounts*2 < len(lines) ||
		!slices.ContainsFunc(lines, func(line string) bool { return cookwords.Read(line).Has(cookwords.Measured) })
}

func isFragment(line string) bool {
	return len(line) > 400 || len(line) <= 8 && cookwords.Read(line).Has(cookwords.BareAmount)
}

// isBetter reports whether the visible list is the same list as the markup's,
// and says more; or no less, if the markup's lines are crudely cut.
func isBetter(found *recipepage.Recipe, markup []string, crude bool) bool {
	if len(markup) == 0 {
		return true
	}
	var visible, all []string
	for _, line := range found.Ingredients {
		if all = append(all, line.Text); !line.Heading {
			visible = append(visible, line.Text)
		}
	}
	if crude && cookwords.NewStemSet(markup...).Share(strings.Join(visible, " ")) >= 0.9 && countMeasured(visible) >= countMeasured(markup) && len(visible)*3 >= len(markup) {
		return true
	}
	if cookwords.NewStemSet(all...).Share(strings.Join(markup, " ")) < 0.7 {
		return false
	}
	if slices.ContainsFunc(markup, isFragment) && !slices.ContainsFunc(visible, isFragment) && soundLines(visible) >= soundLines(markup) {
		return true
	}
	return soundLines(visible) > soundLines(markup)+len(markup)/8 || len(markup) == 1 && len(visible) > 1
}

func countMeasured(lines []string) (n int) {
	for _, line := range lines {
		if cookwords.Read(line).Has(cookwords.Measured) {
			n++
		}
	}
	return n
}

// soundLines counts quantities and units, less the lines that are broken.
func soundLines(lines []string) (n int) {
	for _, line := range lines {
		switch {
		case isFragment(line):
			n -= 2
		case cookwords.Read(line).Has(cookwords.Measured):
			n += 2
		case cookwords.HasAmount(line):
			n++
		}
	}
	return n
}
