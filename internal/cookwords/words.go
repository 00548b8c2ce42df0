// Package cookwords knows how recipes are worded, in some thirty languages:
// amounts, durations, staple foods, and the labels of a recipe's parts.
package cookwords

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words yields the runs of letters in s, in lower case.
func Words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			var word string
			if word, s = cutWord(strings.TrimLeftFunc(s, isNotLetter)); word != "" && !yield(strings.ToLower(word)) {
				return
			}
		}
	}
}

func isNotLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32(r|0x20)-'a' >= 26
	}
	return !unicode.IsLetter(r) && !unicode.IsMark(r) || r == 0xfe0f // that mark belongs to an emoji
}

// cutWord splits s after the letters with which it starts.
func cutWord(s string) (word, rest string) {
	if i := strings.IndexFunc(s, isNotLetter); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// Key returns the words of s in lower case, with one space between them.
func Key(s string) string {
	var b strings.Builder
	for word := range Words(s) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

// Length estimates the number of words in s, also in scripts without spaces.
func Length(s string) int {
	thirds := 3
	for _, r := range s {
		switch {
		case r == ' ':
			thirds += 3
		case r >= 0x0e00 && r <= 0x0e7f:
			thirds++
		case isUnspaced(r):
			thirds += 2
		}
	}
	return thirds / 3
}

// isUnspaced reports whether r is Thai, kana or Han.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (r <= 0x0e7f || r >= 0x3040 && r <= 0x30ff || r >= 0x3400 && r <= 0x9fff)
}

// HasNumber reports whether s holds a digit or a fraction.
func HasNumber(s string) bool { return strings.ContainsFunc(s, unicode.IsNumber) }

// Stems yields the starts of the words in s, by which two wordings of one
// thing can be matched whatever their endings.
func Stems(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range Words(s) {
			letters := 0
			for i, r := range word {
				if isUnspaced(r) && !yield(word[i:i+utf8.RuneLen(r)]) {
					return
				}
				if letters++; letters == 5 && !isUnspaced(r) {
					word = word[:i]
					break
				}
			}
			if first, _ := utf8.DecodeRuneInString(word); len(word) > 2 && !isUnspaced(first) && !yield(word) {
				return
			}
		}
	}
}

// A StemSet holds the stems of some texts.
type StemSet map[string]bool

// NewStemSet returns the stems of the texts.
func NewStemSet(texts ...string) StemSet {
	set := StemSet{}
	for _, text := range texts {
		for stem := range Stems(text) {
			set[stem] = true
		}
	}
	return set
}

// Share returns the part of the stems of text that are in the set, from 0 to 1.
func (set StemSet) Share(text string) float64 {
	found, all := 0, 0
	for stem := range Stems(text) {
		if all++; set[stem] {
			found++
		}
	}
	return float64(found) / float64(max(all, 1))
}

// table maps each of the comma-separated phrases in a list to the list's key.
func table[T comparable](lists map[T]string) map[string]T {
	t := map[string]T{}
	for value, list := range lists {
		for phrase := range strings.SplitSeq(list, ",") {
			if phrase = Key(phrase); phrase != "" {
				t[phrase] = value
			}
		}
	}
	return t
}
