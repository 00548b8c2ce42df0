package recipepage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
)

// A chromeFinder knows which elements are not the page's own content.
type chromeFinder struct {
	path   []*extract.Element // from the root to the last element asked about
	chrome *extract.Element
	h1     *extract.Element // the first, if any
	main   *extract.Element // the <main> or <article> that holds it, if any
}

func newChromeFinder(blocks []extract.Block) *chromeFinder {
	c := &chromeFinder{}
	if i := slices.IndexFunc(blocks, func(b extract.Block) bool { return b.Heading == 1 }); i >= 0 {
		c.h1 = blocks[i].Element
		c.main = cmp.Or(ancestor(c.h1, "main"), ancestor(c.h1, "article"))
	}
	return c
}

// holds must be asked about elements in the order of the page.
func (c *chromeFinder) holds(e *extract.Element) bool {
	if c.chrome.Contains(e) {
		return true
	}
	for len(c.path) > 0 && !c.path[len(c.path)-1].Contains(e) {
		c.path = c.path[:len(c.path)-1]
	}
	known := len(c.path)
	for a := e; a != nil && (known == 0 || a != c.path[known-1]); a = a.Parent {
		c.path = append(c.path, a)
	}
	slices.Reverse(c.path[known:])
	for i, a := range c.path[known:] {
		if isChrome(a) && (a.Tag == "nav" || a.Tag == "footer" || a.Tag == "dialog" || !a.Contains(c.h1)) || a.Tag == "aside" && c.main != nil && !c.main.Contains(a) && !a.Contains(c.main) {
			c.chrome, c.path = a, c.path[:known+i]
			return true
		}
	}
	return false
}

func isChrome(e *extract.Element) bool {
	switch e.Tag {
	case "nav", "footer":
		// One that was never closed holds the whole page.
		for d := range e.Descendants() {
			if d.Tag == "main" || d.Tag == "article" || d.Tag == e.Tag {
				return false
			}
		}
		return true
	case "code", "dialog":
		return true
	case "div", "section", "ol", "ul", "li", "article":
		id := e.Attr("id")
		return id == "comments" || strings.HasPrefix(id, "comment-") || id == "reviews" ||
			hasClass(e, "comments", "comment-list", "commentlist", "comments-area") || isComment(e)
	}
	return false
}

// isComment reports whether e is one reader's comment or review. An
// ingredient's note may have the same class, but is a single line.
func isComment(e *extract.Element) bool {
	property := e.Attr("itemprop")
	return property == "review" || property == "comment" && e.HasAttr("itemscope") || hasClass(e, "comment") && strings.Contains(e.Multiline(), "\n")
}
