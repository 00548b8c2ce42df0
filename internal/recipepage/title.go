package recipepage

import (
	"cmp"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
)

// Title returns the page's title without the name of its site.
func Title(doc *extract.Document) string {
	title := plain.Text(doc.Meta("og:title"))
	if cookwords.Key(title) == "" || title == doc.Meta("og:site_name") {
		title = doc.Title()
	}
	if len(title) > maxTitle {
		return ""
	}
	longest := ""
	site := cookwords.Key(doc.Meta("og:site_name"))
	for i, part := range strings.Split(separators.Replace(title), "|") {
		// The site's name comes last, unless it is known to come first.
		if part = strings.TrimSpace(part); cookwords.Key(part) != site && (longest == "" || i == 1 && len(part) > 3*len(longest)) {
			longest = part
		}
	}
	return longest
}

const maxTitle = 500

var separators = strings.NewReplacer(" - ", "|", " – ", "|", " — ", "|", " » ", "|", " :: ", "|", " • ", "|", " · ", "|", "｜", "|")

// findTitle returns the heading before the list that best matches the page's
// title, and its row; or the page's title, and -1.
func findTitle(doc *extract.Document, rows []row, l *list) (string, int) {
	pageTitle := Title(doc)
	stems := cookwords.NewStemSet(doc.Title(), doc.Meta("og:title"))
	own := cookwords.NewStemSet(pageTitle)
	site := cookwords.Key(doc.Meta("og:site_name"))
	best, bestScore := -1, 0.0
	for i := range rows {
		r := &rows[i]
		if r.Heading == 0 || r.Heading > 3 || r.label != 0 && r.Heading > 1 || r.exact || len(r.Text) > maxTitle || i > l.start && r.Heading > 1 || cookwords.Key(r.Text) == site {
			continue
		}
		score := stems.Share(r.Text) + own.Share(r.Text) + cookwords.NewStemSet(r.Text).Share(pageTitle)
		if r.Heading == 1 && i < l.start && !r.Linked {
			score += 1.5
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	if bestScore < 1.5 && (pageTitle != "" || best < 0) {
		return pageTitle, -1
	}
	return rows[best].Text, best
}

// findImage returns the address of the first picture that is described as the dish.
func findImage(doc *extract.Document, title string) string {
	stems := cookwords.NewStemSet(title)
	for e := range doc.Root().Descendants() {
		if e.Tag != "img" {
			continue
		}
		if alt := e.Attr("alt"); stems.Share(alt) >= 0.6 && cookwords.NewStemSet(alt).Share(title) >= 0.6 {
			return cmp.Or(e.Attr("data-src"), e.Attr("data-lazy-src"), e.Attr("src"))
		}
	}
	return ""
}
