package recipepage

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
)

// Title returns the name of the dish on a page, by its headings and its title.
func Title(doc *extract.Document) string {
	blocks := doc.Blocks()
	rows := readRows(blocks[:min(len(blocks), MaxLines)])
	title, _ := findTitle(doc, rows, len(rows))
	return plain.Text(title)
}

// headTitle returns the title in the page's head, without the name of its site.
func headTitle(doc *extract.Document) string {
	title := plain.Text(doc.Meta("og:title"))
	if cookwords.Key(title) == "" || title == doc.Meta("og:site_name") {
		title = doc.Title()
	}
	if len(title) > maxTitle {
		return ""
	}
	longest, isSite := "", siteNames(doc)
	for i, part := range strings.Split(separators.Replace(title), "|") {
		// The site's name comes last, unless it is known to come first.
		if part = strings.TrimSpace(part); part != "" && !isSite(part) && (longest == "" || i == 1 && len(part) > 3*len(longest)) {
			longest = part
		}
	}
	return longest
}

// siteNames returns a test for the name of a page's site, or of its section of recipes.
func siteNames(doc *extract.Document) func(string) bool {
	squash := func(s string) string { return strings.ReplaceAll(cookwords.Key(s), " ", "") }
	site, host := squash(doc.Meta("og:site_name")), ""
	if u, err := url.Parse(doc.URL()); err == nil {
		host = strings.TrimPrefix(u.Hostname(), "www.")
	}
	label, _, _ := strings.Cut(host, ".")
	host, label = squash(host), squash(label)
	return func(text string) bool {
		key := squash(text)
		return key == site || key == host || key == label || cookwords.IsRecipeWord(text)
	}
}

const maxTitle = 500

var separators = strings.NewReplacer(" - ", "|", " – ", "|", " — ", "|", " » ", "|", " :: ", "|", " • ", "|", " · ", "|", "｜", "|")

// findTitle returns the heading before the list that best matches the page's
// title, and its row; or the page's title, and -1.
func findTitle(doc *extract.Document, rows []row, list int) (string, int) {
	pageTitle := headTitle(doc)
	stems := cookwords.NewStemSet(doc.Title(), doc.Meta("og:title"))
	own := cookwords.NewStemSet(pageTitle)
	isSite := siteNames(doc)
	parts := strings.Split(separators.Replace(doc.Title()), "|")
	isPart := func(text string) bool {
		return len(parts) <= 4 && slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(strings.TrimSpace(part), text) })
	}
	title, best, bestScore := "", -1, 0.0
	for i := range rows {
		r := &rows[i]
		if r.Heading == 0 || r.Heading > 3 || r.label != 0 && r.Heading > 1 || r.exact || len(r.Text) > maxTitle || i > list && r.Heading > 1 || isSite(r.Text) {
			continue
		}
		texts := []string{r.Text}
		if whole := r.holder.Multiline(); len(whole) <= maxTitle && strings.HasPrefix(whole, r.Text+"\n") {
			texts = append(texts, r.holder.Text()) // a line break may part it, or set off a subtitle
		}
		for _, text := range texts {
			score := stems.Share(text) + own.Share(text) + cookwords.NewStemSet(text).Share(pageTitle)
			if r.Heading == 1 && i < list && !r.Linked {
				score += 1.5
			}
			// Of two headings that each are a part of the title, the one in the masthead is the site's name.
			if score > bestScore || best >= 0 && i < list && isPart(title) && isPart(text) && inMasthead(rows[best].holder) {
				title, best, bestScore = text, i, max(score, bestScore)
			}
		}
	}
	switch {
	case pageTitle == "" && bestScore < 1.5:
		for i := list - 1; i >= max(list-factsReach, 0); i-- {
			if r := &rows[i]; r.Heading > 0 && r.label == 0 && !r.Linked && len(r.Text) <= maxTitle && !isSite(r.Text) && !cookwords.IsGroupHeading(r.Text) && !isYield(r) {
				return r.Text, i
			}
		}
	case bestScore < 1.5:
		return pageTitle, -1
	case strings.IndexFunc(title, unicode.IsLower) == 0 && strings.HasSuffix(cookwords.Key(pageTitle), " "+cookwords.Key(title)):
		return pageTitle, best // the heading is only its second half
	}
	if best >= 0 {
		title = WithoutExtras(title, rows[best].holder)
	}
	return title, best
}

// cardTitle returns the heading of the recipe card at the end of a post, which
// names the dish more plainly than the post's title does; or "".
func cardTitle(rows []row, l *list, title string, titleRow int) string {
	end := l.start
	if l.label >= 0 {
		end = l.label
	}
	stems := cookwords.NewStemSet(title)
	for i := end - 1; i >= max(end-factsReach, titleRow+factsReach); i-- {
		r := &rows[i]
		if r.Heading == 0 || r.Heading > 3 || r.label != 0 || len(r.Text) > maxTitle {
			continue
		}
		if stems.Share(r.Text) >= 0.5 && cookwords.NewStemSet(r.Text).Share(title) >= 0.3 && !strings.HasSuffix(r.Text, "?") && !cookwords.IsGroupHeading(r.Text) {
			return r.Text
		}
	}
	return ""
}

func inMasthead(e *extract.Element) bool {
	header := ancestor(e, "header")
	return header != nil && ancestor(header, "article", "main") == nil
}
