package recipepage

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// cutLabel parts "Ingredients: 2 eggs" or "Method: Beat them" at the colon.
func cutLabel(text string) (label, rest string, found bool) {
	at := strings.Index(text[:min(len(text), 32)], ": ")
	if at < 0 {
		return "", "", false
	}
	label, rest = text[:at], text[at+2:]
	kind, exact := cookwords.Heading(label)
	traits := cookwords.Read(rest)
	return label, rest, exact && (kind == cookwords.Ingredients && (traits.Has(cookwords.Measured) || cookwords.SplitList(rest) != nil) ||
		kind == cookwords.Steps && !cookwords.StartsWithNumber(rest) && endsSentence(rest) && cookwords.Length(rest) > 3)
}

// splitParagraph splits "For the sauce: 2 eggs, 1 cup milk, salt", or returns nil.
// It takes less if it follows such a paragraph.
func splitParagraph(b extract.Block, follows bool) (parts []extract.Block) {
	texts := cookwords.SplitList(b.Text)
	if heading, rest, found := strings.Cut(b.Text, ": "); found && cookwords.Length(heading) <= 5 && !cookwords.HasNumber(heading) {
		if texts = cookwords.SplitList(rest); texts == nil && follows && cookwords.Read(firstWords(rest, 2)).Has(cookwords.Amount) && len(rest) <= 200 {
			texts = strings.Split(strings.TrimSuffix(rest, "."), ", ")
		}
		if texts != nil {
			texts = slices.Insert(texts, 0, heading+":")
		}
	}
	for _, text := range texts {
		parts = append(parts, extract.Block{Text: text, Element: b.Element, Hidden: b.Hidden})
	}
	return parts
}

// splitInline splits a line that is really a list of like inline elements,
// which a style sheet sets one under the other. Otherwise it returns nil.
func splitInline(b extract.Block) []extract.Block {
	if len(b.Text) < 24 || len(b.Text) > 8<<10 || !cookwords.HasNumber(b.Text[:24]) || len(b.Element.Multiline()) != len(b.Text) {
		return nil
	}
	var parts []extract.Block
	amounts, length := 0, 0
	for e := range b.Element.Descendants() {
		if e.Parent != b.Element || e.Text() == "" {
			continue
		}
		if len(parts) > 0 && e.Tag != parts[0].Element.Tag {
			return nil
		}
		if cookwords.StartsWithNumber(cookwords.TrimBullet(e.Text())) && !cookwords.IsAmount(e.Text()) {
			amounts++
		}
		parts, length = append(parts, extract.Block{Text: e.Text(), Element: e, Hidden: b.Hidden, Linked: b.Linked}), length+len(e.Text())+1
	}
	if amounts < 2 || len(parts) < 3 || amounts*2 < len(parts) || length < len(b.Text) {
		return nil
	}
	return parts
}
