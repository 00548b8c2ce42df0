package restaurant

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// words returns the words of a text in lower case, without accents or apostrophes.
func words(text string) []string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			text = norm.NFKD.String(text)
			break
		}
	}
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case r == '\'' || r == '’' || r == '‘' || r == '`' || unicode.Is(unicode.Mn, r):
			return -1
		}
		return ' '
	}, text))
}

// A lexicon is a set of words and of phrases of two or three words.
type lexicon struct{ entries, starts map[string]bool }

// newLexicon takes entries between spaces, with "_" for a space inside one.
func newLexicon(entries ...string) lexicon {
	l := lexicon{map[string]bool{}, map[string]bool{}}
	for entry := range strings.FieldsSeq(strings.Join(entries, " ")) {
		if first, _, ok := strings.Cut(entry, "_"); ok {
			l.starts[first] = true
		}
		l.entries[strings.ReplaceAll(entry, "_", " ")] = true
	}
	return l
}

// at returns the entry that the words start with, or "".
func (l lexicon) at(ws []string) string {
	if l.starts[ws[0]] {
		for n := min(3, len(ws)); n > 1; n-- {
			if phrase := strings.Join(ws[:n], " "); l.entries[phrase] {
				return phrase
			}
		}
	}
	if l.entries[ws[0]] {
		return ws[0]
	}
	return ""
}

// index returns where the first entry stands among the words, or -1.
func (l lexicon) index(ws []string) int {
	for i := range ws {
		if l.at(ws[i:]) != "" {
			return i
		}
	}
	return -1
}

func (l lexicon) in(ws []string) bool { return l.index(ws) >= 0 }

// collect adds the entries that stand among the words to a set.
func (l lexicon) collect(ws []string, set map[string]bool) {
	for i := range ws {
		if entry := l.at(ws[i:]); entry != "" {
			set[entry] = true
		}
	}
}

// covers reports whether every word is part of an entry.
func (l lexicon) covers(ws []string) bool {
	for len(ws) > 0 {
		entry := l.at(ws)
		if entry == "" {
			return false
		}
		ws = ws[1+strings.Count(entry, " "):]
	}
	return true
}

// hasPhrase reports whether the words of a phrase stand together among ws.
func hasPhrase(ws, phrase []string) bool {
	return len(phrase) > 0 && strings.Contains(" "+strings.Join(ws, " ")+" ", " "+strings.Join(phrase, " ")+" ")
}

func head(s string, n int) string { return s[:min(len(s), n)] }
func tail(s string, n int) string { return s[max(0, len(s)-n):] }

func points(yes bool, n int) int {
	if yes {
		return n
	}
	return 0
}
