package wall

import (
	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

const (
	// littleText is fewer words than an ordinary page shows, and more than a wall does.
	littleText = 190
	// smallPage is the size up to which a page is always read through.
	smallPage = 48 << 10
	// fewTags is more than a check has that is served as a success, however large its scripts and pictures.
	fewTags = 100
)

// isElaborate reports whether a page is large and has many elements. It spares
// ordinary pages, whose text starts late, from being scanned for it.
func isElaborate(page []byte) bool {
	if len(page) <= smallPage {
		return false
	}
	tags := 0
	for s := htmlscan.New(page); tags <= fewTags && s.Next(); {
		if inTag(s) {
			tags++
		}
	}
	return tags > fewTags
}

// FewerWords reports whether a page shows fewer than limit words. It leaves out
// <details>, where checks explain themselves.
func FewerWords(page []byte, limit int) bool {
	folded := 0
	for s := htmlscan.New(page); limit > 0 && s.Next(); {
		if s.Tag == atom.Details {
			folded = nest(folded, s)
		} else if s.Kind == htmlscan.Text && folded == 0 {
			limit -= CountWords(s.Bytes())
		}
	}
	return limit > 0
}

// nest returns how many elements are open after the scanner's tag.
func nest(open int, s *htmlscan.Scanner) int {
	if s.Kind == htmlscan.EndTag {
		return max(open-1, 0)
	}
	return open + 1
}

// CountWords counts two characters as a word in the scripts that have no spaces.
func CountWords(text []byte) int {
	halves, inWord := 0, false
	for _, c := range text {
		switch {
		case c <= ' ':
			inWord = false
		case 0xe3 <= c && c <= 0xe9: // starts a kana or an ideograph
			halves, inWord = halves+1, true
		case !inWord:
			halves, inWord = halves+2, true
		}
	}
	return halves / 2
}

var recipeIngredient = htmlscan.NewFinder("recipeingredient")

// holdsRecipe reports whether a page marks up ingredients: however short, it is no wall.
func holdsRecipe(page []byte) bool { return recipeIngredient.Index(page) >= 0 }
