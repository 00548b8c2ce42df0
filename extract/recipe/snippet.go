package recipe

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/htmlscan"
)

const snippetLength = 160

var noSnippet = htmlscan.NewFinder("data-nosnippet")

// snippet returns the start of a description, less the sentences that share
// text with an element that the page keeps out of snippets.
func snippet(doc *extract.Document, description string) string {
	if description == "" || noSnippet.Index(doc.HTML()) < 0 {
		return shorten(description, snippetLength)
	}
	marked := markedTexts(doc.Root())
	all := strings.Join(marked, " ")
	var kept []string
	for _, sentence := range sentences(shorten(description, 4*snippetLength)) {
		key := cookwords.Key(sentence)
		if !sharesRun(key, all) && !slices.ContainsFunc(marked, func(m string) bool { return strings.Contains(" "+key+" ", " "+m+" ") }) {
			kept = append(kept, sentence)
		}
	}
	return shorten(strings.TrimSpace(strings.Join(kept, "")), snippetLength)
}

// markedTexts returns the words of each outermost data-nosnippet element.
func markedTexts(root *extract.Element) (texts []string) {
	if root.HasAttr("data-nosnippet") {
		return []string{cookwords.Key(root.Text())}
	}
	var outer *extract.Element
	for e := range root.Descendants() {
		if !outer.Contains(e) && e.HasAttr("data-nosnippet") {
			outer = e
			if key := cookwords.Key(e.Text()); key != "" {
				texts = append(texts, key)
			}
		}
	}
	return texts
}

// sharesRun reports whether text holds the start or the end of a sentence: a
// description may have been cut at either.
func sharesRun(sentence, text string) bool {
	n := min(len(sentence), 32)
	return n > 0 && (strings.Contains(text, sentence[:n]) || strings.Contains(text, sentence[len(sentence)-n:]))
}

// sentences splits s into pieces that add up to it.
func sentences(s string) (pieces []string) {
	start := 0
	for i, r := range s {
		if r == '。' || r == ' ' && i > 0 && strings.IndexByte(".!?", s[i-1]) >= 0 {
			end := i + utf8.RuneLen(r)
			pieces, start = append(pieces, s[start:end]), end
		}
	}
	return append(pieces, s[start:])
}

// shorten cuts s to at most limit characters, at a space if there is one near.
func shorten(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	if space := strings.LastIndexByte(s[:end+1], ' '); space > end/2 {
		end = space
	}
	return strings.TrimRight(s[:end], " ,;:") + "…"
}
