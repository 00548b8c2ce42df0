package recipe

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/plain"
)

const snippetLength = 160

var noSnippet = htmlscan.NewFinder("data-nosnippet")

// snippet returns the start of a description, less the sentences that share
// text with an element that the page keeps out of snippets.
func snippet(doc *extract.Document, description string) string {
	if description == "" || noSnippet.Index(doc.HTML()) < 0 {
		return shorten(description, snippetLength)
	}
	marked := markedTexts(doc.HTML())
	all := strings.Join(marked, " ")
	var kept []string
	pieces := sentences(shorten(description, 4*snippetLength))
	for _, sentence := range pieces[:min(len(pieces), 16)] {
		key := cookwords.Key(sentence)
		padded := " " + key + " "
		if !sharesRun(key, all) && !slices.ContainsFunc(marked, func(m string) bool { return strings.Contains(padded, " "+m+" ") }) {
			kept = append(kept, sentence)
		}
	}
	return shorten(strings.TrimSpace(strings.Join(kept, "")), snippetLength)
}

// markedTexts returns the words of each outermost data-nosnippet element. One
// that is never closed runs to the end of the page, as it does for search engines.
func markedTexts(page []byte) (texts []string) {
	for s := htmlscan.New(page); s.Next(); {
		if s.Kind != htmlscan.StartTag || s.SelfClosing || htmlscan.IsVoid(s.Tag) || noSnippet.Index(s.Attrs()) < 0 {
			continue
		}
		if _, marked := s.Attrs().Get("data-nosnippet"); !marked {
			continue
		}
		start, name := s.Offset(), s.Name()
		for depth := 1; depth > 0 && s.Next(); {
			if s.Kind == htmlscan.StartTag && bytes.EqualFold(s.Name(), name) {
				depth++
			} else if s.Kind == htmlscan.EndTag && bytes.EqualFold(s.Name(), name) {
				depth--
			}
		}
		if key := cookwords.Key(plain.Text(string(page[start:s.Offset()]))); key != "" {
			texts = append(texts, key)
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
