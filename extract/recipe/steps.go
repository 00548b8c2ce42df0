package recipe

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// stepsOf returns the steps of the first part of a recipe that has any, among the first few.
func stepsOf(it item) []string {
	it = slices.DeleteFunc(slices.Clone(it), func(part extract.Node) bool { return !item{part}.hasSteps() })
	for i := range min(len(it), 4) {
		var l listReader
		values := it[i : i+1].values(stepProperties...)
		for _, v := range inPosition(values) {
			l.step(v, 0)
		}
		if l.overflows() {
			return nil
		}
		if len(l.lines) == 1 && !l.lines[0].Heading && len(l.lines[0].Text) <= maxField {
			l.lines = splitSteps(l.lines[0].Text)
		} else if half := len(l.lines) / 2; half >= 2 && l.last != nil && slices.Equal(l.lines[:half], l.lines[half:]) {
			l.lines = l.lines[:half] // once for wide screens and once for narrow ones
		}
		if steps := tidySteps(l.lines); steps != nil {
			return steps
		}
	}
	return nil
}

// stepMembers are the properties that hold the steps of a section.
var stepMembers = []string{"itemListElement", "itemListElements", "item", "step", "steps", "hasPart", "recipeInstructions"}

func (l *listReader) step(v extract.Node, depth int) {
	if !l.firstVisit(v, depth) {
		return
	}
	if !v.IsItem() {
		if raw := v.Raw(); !isBlank(raw) {
			l.addSteps(linesOf(raw), headingsIn(v))
		}
		return
	}
	if v.Is("ImageObject", "VideoObject") {
		return
	}
	parts := partsOfStep(v)
	for _, part := range inPosition(parts) {
		l.step(part, depth+1)
	}
	if e := v.Element(); len(parts) == 0 && e != nil && !l.last.Contains(e) {
		l.last = e
		l.addSteps(plain.Lines(e.Multiline()), headingsIn(v))
	}
}

// partsOfStep returns the values that hold the words of a step or a section.
func partsOfStep(v extract.Node) []extract.Node {
	members, texts := item{v}.values(stepMembers...), item{v}.values("text")
	isSection := v.Is("HowToSection", "ItemList", "HowTo")
	if len(texts) == 1 && len(texts[0].Raw()) <= 40 { // it may only name or number the step
		text := field(texts[0])
		if n, rest := cookwords.CutStepNumber(text); n > 0 && rest == "" || len(members) > 0 && !endsSentence(text) {
			texts = nil
		}
	}
	switch {
	case len(members) > 0 && (isSection || len(texts) == 0):
		return members
	case len(texts) > 0:
		return texts
	case isSection:
		return item{v}.values("description")
	}
	return item{v}.values("description", "name")
}

func endsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!")
}

// In these, the group is where the next step starts: at its number, or where a
// template has joined two paragraphs with a comma or with nothing.
var (
	nextNumber    = regexp.MustCompile(`(?:\D[.!)] ?|\d[.!)] |[^\x00-\x7f] )(\d\d?)[.)] ?[^\d ]`)
	nextStep      = regexp.MustCompile(`[.!)] ?(\pL+ \d\d?)[.:]`)
	nextParagraph = regexp.MustCompile(`\p{Ll}{3}[.!],?(\p{Lu})\p{Ll}`)
)

// splitSteps parts a lone line that is a list run together: "1. Chop. 2. Fry." or "Chop.,Fry."
func splitSteps(text string) (steps []recipepage.Line) {
	first, _ := cookwords.CutStepNumber(text)
	next, start := nextParagraph, 0
	if first == 1 {
		if next = nextNumber; text[0] != '1' {
			next = nextStep
		}
	}
	for _, at := range next.FindAllStringSubmatchIndex(text, maxLines) {
		if n, _ := cookwords.CutStepNumber(text[at[2]:at[3]] + "."); first != 1 || n == len(steps)+2 {
			steps, start = append(steps, recipepage.Line{Text: strings.TrimRight(text[start:at[2]], ", ")}), at[2]
		}
	}
	return append(steps, recipepage.Line{Text: text[start:]})
}

func (l *listReader) addSteps(lines []string, headings map[string]bool) {
	for _, line := range lines {
		l.add(line, headings[line])
	}
}

// inPosition sorts values by their stated positions, if each has one of its own.
// Numbers that start again, as they do in each section, say nothing of the order.
func inPosition(values []extract.Node) []extract.Node {
	if len(values) < 2 || !values[0].Get("position").Exists() {
		return values
	}
	sorted := make([]extract.Node, len(values)+1)
	for _, v := range values {
		at, err := strconv.Atoi(v.Get("position").Raw())
		if err != nil || at < 0 || at >= len(sorted) || sorted[at].Exists() {
			return values
		}
		sorted[at] = v
	}
	return slices.DeleteFunc(sorted, func(v extract.Node) bool { return !v.Exists() })
}

// headingsIn returns the texts in a value that are set apart from its lines.
func headingsIn(v extract.Node) map[string]bool {
	if raw := v.Raw(); v.Element() == nil && (strings.Contains(raw, "</") || strings.Contains(raw, "&lt;/")) {
		if !strings.Contains(raw, "</") {
			raw = plain.Unescape([]byte(raw))
		}
		if hasHeadingTag(raw) {
			return setApart(extract.NewDocument([]byte(raw), "", "").Root())
		}
	}
	return setApart(v.Element())
}

// hasHeadingTag spares most markup an outline.
func hasHeadingTag(markup string) bool {
	markup = strings.ToLower(markup)
	return strings.Contains(markup, "</h") || strings.Contains(markup, "</figcaption") || strings.Contains(markup, "</strong><") || strings.Contains(markup, "</b><") ||
		strings.HasSuffix(markup, "</strong>") || strings.HasSuffix(markup, "</b>")
}

// setApart returns the texts of the headings, bold phrases, captions and buttons in an element.
func setApart(root *extract.Element) map[string]bool {
	var headings map[string]bool
	for e := range root.Descendants() {
		switch e.Tag {
		case "strong", "b", "h1", "h2", "h3", "h4", "h5", "h6", "figcaption", "button":
			if headings == nil {
				headings = map[string]bool{}
			}
			if text := e.Multiline(); len(text) <= 80 && !endsSentence(text) {
				headings[text] = true
			}
		}
	}
	return headings
}

// tidySteps drops headings, bullets, and numbers that only count the steps.
func tidySteps(lines []recipepage.Line) []string {
	steps := make([]string, 0, len(lines))
	previous, counted := 0, isCounted(lines)
	for i, line := range lines {
		text := cookwords.TrimBullet(plain.WithoutMarkdown(line.Text))
		if counted {
			text = strings.TrimPrefix(strings.TrimPrefix(text, strconv.Itoa(i+1)), " ")
		}
		if n, rest := cookwords.CutStepNumber(text); n > 0 && (rest == "" || n == 1 && (len(lines) > 1 || !strings.Contains(rest, "2")) || len(lines) > 1 && n == previous+1) {
			text, previous = rest, n
		}
		if line.Heading || isStepHeading(text) || isStepHeading(line.Text) && !endsSentence(text) || isWebAddress(text) && !strings.Contains(text, " ") || i+1 < len(lines) && headsInCapitals(text, lines[i+1].Text) || !strings.ContainsFunc(text, unicode.IsLetter) {
			continue
		}
		steps = append(steps, strings.Clone(text))
	}
	if len(steps) == 0 {
		return nil
	}
	return steps
}

// isCounted reports whether each line starts with its own number, unmarked, and then a capital.
func isCounted(lines []recipepage.Line) bool {
	for i, line := range lines {
		rest, found := strings.CutPrefix(line.Text, strconv.Itoa(i+1))
		if !found || strings.IndexFunc(strings.TrimPrefix(rest, " "), unicode.IsUpper) != 0 {
			return false
		}
	}
	return len(lines) > 1
}

// headsInCapitals reports whether a line is a few words in capitals, unlike the next.
func headsInCapitals(line, next string) bool {
	return len(line) > 3 && len(line) <= 40 && !strings.ContainsFunc(line, unicode.IsLower) && strings.ContainsFunc(line, unicode.IsUpper) &&
		!cookwords.HasNumber(line) && !endsSentence(line) && strings.ContainsFunc(next, unicode.IsLower)
}

func isStepHeading(text string) bool {
	if len(text) > 60 {
		return false
	}
	label, exact := cookwords.Heading(text)
	return exact && (label == cookwords.Steps || cookwords.IsAdvert(text)) || cookwords.IsGroupHeading(text) && cookwords.Length(text) <= 6 && !strings.HasSuffix(text, ".")
}
