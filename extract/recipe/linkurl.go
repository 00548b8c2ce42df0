package recipe

import (
	"path"
	"slices"
	"strings"
)

// A linkPath is what the path of a URL says about its page.
type linkPath struct {
	depth    int
	slug     linkWords    // the segment that names the page
	dirs     linkWordKind // the kinds of the segments before it
	numbered bool         // it holds an id
	dated    bool         // it holds /year/month/
	paged    bool         // it is a later page of a list
	trap     bool
}

// maxLinkDepth is more segments than any real page has. Relative links that
// resolve one level deeper on each page soon pass it.
const maxLinkDepth = 9

func readLinkPath(raw string) (p linkPath) {
	raw = strings.ToLower(raw)
	switch ext := path.Ext(raw); kindOfLinkWord(ext) {
	case fileExtension:
		return linkPath{trap: true}
	case pageExtension:
		raw = strings.TrimSuffix(strings.TrimSuffix(raw, ext), "/index")
	}
	segments := make([]string, 0, maxLinkDepth)
	for segment := range strings.SplitSeq(raw, "/") {
		if segment == "" {
			continue
		}
		first := slices.Index(segments, segment)
		looping := first >= 0 && slices.Contains(segments[first+1:], segment) // its third time
		if len(segments) == maxLinkDepth || looping || strings.HasPrefix(segment, "comment-page-") {
			return linkPath{trap: true}
		}
		segments = append(segments, segment)
	}
	if n := len(segments); n > 1 && isNumber(segments[n-1]) && kindOfLinkWord(segments[n-2])&pageWord != 0 {
		p.paged, segments = true, segments[:n-2]
	}
	p.depth = len(segments)

	// The slug is the last segment with words in it: ids may follow.
	slug := len(segments) - 1
	for ; slug >= 0; slug-- {
		p.slug = countLinkWords(segments[slug])
		p.numbered = p.numbered || p.slug.longestNumber >= 3
		if p.slug.all > 0 {
			break
		}
	}
	for i, segment := range segments {
		kind := kindOfLinkWord(segment)
		p.trap = p.trap || kind&trapDir != 0
		p.dated = p.dated || i > 0 && isYear(segments[i-1]) && len(segment) <= 2 && isNumber(segment)
		if i < slug {
			p.dirs |= kind | kindOfLinkWord(segment[strings.LastIndexByte(segment, '-')+1:])&recipesWord
			p.numbered = p.numbered || countDigits(segment) >= 3 && !isYear(segment)
		}
	}
	if slug >= 0 && slug < len(segments)-1 && p.slug.all == 1 && p.slug.food == 0 {
		// In /recipes/619 the word is a folder and the number names the page.
		p.dirs |= kindOfLinkWord(segments[slug])
		p.numbered = p.numbered || p.dirs&(recipeWord|recipesWord) != 0
		p.slug = linkWords{}
	}
	p.trap = p.trap || p.dirs&recipeWord == 0 && endsInDate(segments, p.dirs&recipesWord != 0)
	return p
}

// endsInDate recognises a calendar's page: /2031, /2031/05, /2031/05/17 or /2031-05.
// Where pages are numbered, a year alone may be a page's number.
func endsInDate(segments []string, numberedPages bool) bool {
	for i, segment := range slices.Backward(segments) {
		year, rest, _ := strings.Cut(segment, "-")
		if isYear(year) && len(rest) <= len("05-17") && (rest == "" || isNumber(strings.ReplaceAll(rest, "-", ""))) {
			return !numberedPages || rest != "" || i < len(segments)-1
		}
		if len(segment) > 2 || !isNumber(segment) {
			break
		}
	}
	return false
}

func (p linkPath) isTrap() bool {
	smallPrint := p.slug.smallPrint > 0 && p.slug.smallPrint*2 >= p.slug.all && p.slug.food+p.slug.recipe+p.slug.recipes == 0
	return p.trap || smallPrint && p.dirs&(recipeWord|recipesWord) == 0 && !p.dated
}

// A linkQuery is what the query of a URL says about its page.
type linkQuery struct{ numbered, paged, other, trap bool }

func readLinkQuery(raw string) (q linkQuery) {
	others := 0
	for pair := range strings.SplitSeq(strings.ToLower(raw), "&") {
		key, value, _ := strings.Cut(pair, "=")
		switch kind := kindOfLinkWord(key); {
		case key == "" || strings.HasPrefix(key, "utm_"):
		case key == "m" && len(value) < len("2031"): // a month's archive has a year; m=1 asks for the mobile layout
			others++
		case kind&trapKey != 0 || strings.HasPrefix(key, "filter") || kindOfLinkWord(value)&trapValue != 0:
			q.trap = true
		case kind&(idKey|recipeWord) != 0 && value != "":
			q.numbered = true
		case kind&(pageWord|listDir) != 0:
			q.paged = true
		default:
			others++
		}
	}
	q.other = others > 0
	q.trap = q.trap || others > 3 // a page of facets, whose combinations never end
	return q
}
