package recipe

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

func readSteps(values []extract.Node) []string {
	var l listReader
	for _, v := range inPosition(values) {
		l.step(v, 0)
	}
	if l.overflows() {
		return nil
	}
	return tidySteps(l.lines)
}

func (l *listReader) step(v extract.Node, depth int) {
	if !l.firstVisit(v, depth) {
		return
	}
	if !v.IsItem() {
		l.addSteps(v.Lines(), headingsIn(v))
		return
	}
	properties := []string{"text", "itemListElement", "item", "step", "steps", "description", "name"}
	if v.Is("HowToSection", "ItemList", "HowTo") {
		properties = []string{"itemListElement", "step", "steps", "text"}
	}
	parts := item{v}.values(properties...)
	for _, part := range inPosition(parts) {
		l.step(part, depth+1)
	}
	if e := v.Element(); len(parts) == 0 && e != nil && !l.last.Contains(e) {
		l.last = e
		l.addSteps(plain.Lines(e.Multiline()), headingsIn(v))
	}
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
	sorted := make([]extract.Node, len(values))
	for _, v := range values {
		at, _ := strconv.Atoi(v.Get("position").Raw())
		if at < 1 || at > len(sorted) || sorted[at-1].Exists() {
			return values
		}
		sorted[at-1] = v
	}
	return sorted
}

// headingsIn returns the texts of the heading elements in a value.
func headingsIn(v extract.Node) map[string]bool {
	root := v.Element()
	if raw := v.Raw(); root == nil && (strings.Contains(raw, "</h") || strings.Contains(raw, "</strong></p>")) {
		root = extract.NewDocument([]byte(raw), "", "").Root()
	}
	var headings map[string]bool
	for e := range root.Descendants() {
		if e.Tag == "strong" || e.Tag == "b" || len(e.Tag) == 2 && e.Tag[0] == 'h' {
			if headings == nil {
				headings = map[string]bool{}
			}
			if text := e.Multiline(); len(text) <= 80 && !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "!") {
				headings[text] = true
			}
		}
	}
	return headings
}

// tidySteps drops headings, bullets, and numbers that only count the steps.
func tidySteps(lines []recipepage.Line) []string {
	steps := make([]string, 0, len(lines))
	previous := 0
	for _, line := range lines {
		text := cookwords.TrimBullet(line.Text)
		if n, rest := cookwords.CutStepNumber(text); n > 0 && (rest == "" || len(lines) > 1 && (n == 1 || n == previous+1)) {
			text, previous = rest, n
		}
		if line.Heading || isStepHeading(text) || !strings.ContainsFunc(text, unicode.IsLetter) {
			continue
		}
		steps = append(steps, strings.Clone(text))
	}
	if len(steps) == 0 {
		return nil
	}
	return steps
}

func isStepHeading(text string) bool {
	if len(text) > 60 {
		return false
	}
	label, exact := cookwords.Heading(text)
	return exact && label == cookwords.Steps || cookwords.IsGroupHeading(text) && cookwords.Length(text) <= 6 && !strings.HasSuffix(text, ".")
}
