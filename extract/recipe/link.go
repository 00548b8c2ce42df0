package recipe

import (
	"math"
	"net/url"
	"strings"
	"unicode"
)

// LikelyLink is the score from which [ScoreLink] takes a link for a recipe.
const LikelyLink = 0.5

// ScoreLink tells from a URL and the text of a link to it, which may be empty,
// how likely the page is a recipe. It is a pure function of fixed word lists
// and weights, and learns nothing from what it sees.
//
// Likely recipes score from [LikelyLink] up to 1. Pages that may lead to
// recipes score less, lists of recipes ahead of the rest. A link that is not
// worth a request scores 0: a tag, search, calendar, cart, account or
// comment-reply page, the small print, a print or AMP copy, a feed or a file.
func ScoreLink(u *url.URL, text string) float64 {
	p := readLinkPath(u.Path)
	query := readLinkQuery(u.RawQuery)
	if p.isTrap() || query.trap {
		return 0
	}
	label := countLinkWords(strings.ToLower(text[:min(len(text), maxLinkText)]))
	likelihood := 1 / (1 + math.Exp(-linkOdds(p, query, label)))
	// What is surely no recipe is ranked by where it leads, so that a crawl
	// that has run out of recipes turns to the pages that list more of them.
	const band = unlikelyLink / 3
	within := likelihood / unlikelyLink * band
	switch {
	case likelihood >= unlikelyLink:
		return likelihood
	case p.dirs&offTopicDir != 0 || p.slug.offTopic > 0:
		return within
	case p.paged || query.paged || p.dirs&(listDir|recipesWord) != 0 ||
		p.slug.recipes+p.slug.food+p.slug.courses+label.recipes > 0:
		return 2*band + within
	}
	return band + within
}

// unlikelyLink is the score under which a link is taken for no recipe.
const unlikelyLink = 0.18

// maxLinkText is how much of a link's text is read. Cards wrap whole paragraphs in a link.
const maxLinkText = 160

// linkOdds adds up the evidence, as log-odds.
func linkOdds(p linkPath, query linkQuery, label linkWords) float64 {
	slug, odds := p.slug, -0.3
	add := func(applies bool, weight float64) {
		if applies {
			odds += weight
		}
	}
	numbered := p.numbered || query.numbered
	underRecipes := p.dirs&(recipeWord|recipesWord) != 0

	// A recipe's name is longer than a menu's entry, and names food.
	odds += [...]float64{-1.5, -0.9, 0, 0.5, 0.8}[min(slug.all, 4)]
	odds += [...]float64{0, 1.2, 2, 2.4}[min(slug.food, 3)]
	add(slug.recipe > 0 && slug.all > 1, 1.8)
	add(slug.recipes > 0, -2.6)
	add(slug.isCategory() && !numbered, -2.4)
	add(slug.courses > 0 && slug.food == 0, -0.8)
	add(slug.offTopic > 0, -2.2)

	add(p.dirs&recipeWord != 0, 1.8)
	add(p.dirs&(recipeWord|recipesWord) == recipesWord, 0.5)
	add(p.dirs&listDir != 0, -4.5)
	add(p.dirs&offTopicDir != 0 && !underRecipes, -3)
	add(p.depth > 1 && !underRecipes && !p.dated && !numbered, -0.8)
	add(p.dated, 1.5)
	add(numbered, 0.5)
	add(slug.longestNumber >= 7, 0.4)
	add(numbered && (underRecipes || slug.recipe > 0), 2.2)
	add(p.depth == 0 && query.numbered, 1.5) // a blog without readable addresses: /?p=123
	add(p.paged || query.paged, -6)
	add(query.other, -1)

	// The text counts for less: the same page is also linked as "Read more", or by a picture.
	add(label.recipes > 0, -1.2)
	add(label.isCategory(), -0.8)
	add(label.food > 0 && !label.isCategory(), 0.6)
	add(label.food > 0 && !label.isCategory() && slug.all == 0, 0.8)
	add(label.all > 0 && label.all < slug.all && label.all <= 2 && label.filler == 0, -0.4)
	return odds
}

// linkWords counts the words of a slug or of a link's text, by kind. Numbers and fillers are not words.
type linkWords struct {
	all, filler     int
	food, courses   int
	broad           int // words that could make up a category's name
	plurals         int
	recipe, recipes int
	offTopic        int
	smallPrint      int
	longestNumber   int // in digits
}

// isCategory tells "soups and stews" and "easy chicken" from "chicken soup".
func (w linkWords) isCategory() bool {
	return w.all > 0 && w.all == w.broad && (w.food < 2 || w.plurals+w.filler > 0)
}

func countLinkWords(lower string) (w linkWords) {
	for word := range strings.FieldsFuncSeq(lower, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if digits := countDigits(word); digits > 0 {
			if !isYear(word) {
				w.longestNumber = max(w.longestNumber, digits)
			}
			continue
		}
		kind := kindOfLinkWord(word)
		if kind == 0 {
			kind = kindOfCompound(word)
		}
		if kind&fillerWord != 0 || len(word) == 1 {
			w.filler++
			continue
		}
		count := func(n *int, kinds linkWordKind) {
			if kind&kinds != 0 {
				*n++
			}
		}
		if w.all++; strings.HasSuffix(word, "s") {
			w.plurals++
		}
		count(&w.food, foodWord|stapleWord)
		count(&w.courses, courseWord)
		count(&w.broad, courseWord|stapleWord|recipesWord)
		count(&w.recipe, recipeWord)
		count(&w.recipes, recipesWord)
		count(&w.offTopic, offTopicWord|smallPrintWord)
		count(&w.smallPrint, smallPrintWord)
	}
	return w
}

func countDigits(s string) (n int) {
	for i := range len(s) {
		if '0' <= s[i] && s[i] <= '9' {
			n++
		}
	}
	return n
}

func isNumber(s string) bool { return s != "" && countDigits(s) == len(s) }

func isYear(s string) bool { return len(s) == 4 && isNumber(s) && s >= "1990" && s < "2100" }
