package recipepage

import (
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
)

// WithoutExtras returns the line that fills e, less what a reader does not take
// for a part of it: an icon's name, words for screen readers, what is struck
// out, a footnote's mark, or a button such as "Add" at its end. A button that
// is a word of the line, as in a glossary, stays.
func WithoutExtras(line string, e *extract.Element) string {
	if len(e.Multiline()) != len(line) || len(line) > 1000 {
		return line
	}
	var dropped *extract.Element
	for d := range e.Descendants() {
		text := d.Multiline()
		if text == "" || len(text) >= len(line) || dropped.Contains(d) {
			continue
		}
		if d.Tag == "button" {
			if rest, found := strings.CutSuffix(line, " "+text); found && strings.IndexFunc(text, unicode.IsLower) != 0 && !cookwords.IsAmount(rest) {
				line, dropped = rest, d
			}
		} else if isExtra(d) && strings.Count(line, text) == 1 {
			line, dropped = plain.Squeeze(strings.Replace(line, text, "", 1)), d
		}
	}
	return line
}

func isExtra(e *extract.Element) bool {
	switch e.Tag {
	case "del", "s", "strike":
		return true
	case "a":
		return e.Parent.Tag == "sup"
	case "i", "span":
		return strings.ContainsFunc(e.Multiline(), unicode.IsLetter) && hasClass(e, "sr-only", "visually-hidden", "screen-reader-text", "material-icons", "material-symbols-outlined")
	}
	return false
}
