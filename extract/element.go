package extract

import (
	"iter"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/plain"
)

// An Element is an HTML element in the outline of a page. A nil *Element has
// no text, attributes or descendants.
type Element struct {
	// Tag is the element's name in lower case.
	Tag string
	// Parent is nil only for the root, which stands for <html>, <head> and <body>.
	Parent *Element

	attrs       htmlscan.Attrs
	outline     *outline
	atom        atom.Atom
	index, last int32 // it and its last descendant, in outline.elements
	start, end  int32 // its text
	heading     uint8
	flags       flags
}

// Attr returns the value of the attribute with the given lower-case name, or "".
func (e *Element) Attr(name string) string {
	if e == nil {
		return ""
	}
	return e.attrs.Value(name)
}

// HasAttr reports whether e has the attribute, even if it is empty.
func (e *Element) HasAttr(name string) bool {
	if e == nil {
		return false
	}
	_, ok := e.attrs.Get(name)
	return ok
}

// Text returns the text in e as one line.
func (e *Element) Text() string { return strings.ReplaceAll(e.Multiline(), "\n", " ") }

// Multiline returns the text in e with a line feed after each line but the
// last. It copies nothing.
func (e *Element) Multiline() string {
	if e == nil {
		return ""
	}
	text := e.outline.text
	if e.flags&aside != 0 {
		text = e.outline.asideText
	}
	return strings.TrimSpace(text[e.start:e.end])
}

// Contains reports whether other is e or lies inside it.
func (e *Element) Contains(other *Element) bool {
	return e != nil && other != nil && e.outline == other.outline && e.index <= other.index && other.index <= e.last
}

// Descendants yields the elements inside e, in the order of the page.
func (e *Element) Descendants() iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for _, d := range e.outline.elements[e.index+1 : e.last+1] {
			if !yield(d) {
				return
			}
		}
	}
}

// A Block is one line of a page's text: a heading, a paragraph, a list item, a
// table row, or what stands between two <br>.
type Block struct {
	// Text is plain, with single spaces, and never empty.
	Text string
	// Element is the innermost element that holds the whole line.
	Element *Element
	// Heading is 1 to 6 for a line in <h1> to <h6>, and otherwise 0.
	Heading int
	// Bold and Linked report whether all the words are in bold type, or in links.
	Bold, Linked bool
	// Hidden reports that an attribute hides the line, as on a closed tab, or
	// that it is in <noscript>.
	Hidden bool
}

// Blocks returns the text of the page line by line, without scripts, styles,
// templates, icons or the options of form fields. Style sheets are not applied.
func (d *Document) Blocks() []Block { return d.outline.get(d.readOutline).blocks }

// Root returns the element that holds all others.
func (d *Document) Root() *Element { return d.outline.get(d.readOutline).elements[0] }

// A Link is an <a> or <area> element with an address.
type Link struct {
	// URL is absolute, and may have any scheme, such as tel or mailto.
	URL string
	// Text is the link's text, up to 1 KiB, or, failing that, its label, its title or the
	// description of its image.
	Text string
	// Rel is the rel attribute in lower case, such as "nofollow noopener".
	Rel     string
	Element *Element
}

// Links returns the links of the page in order, repeats included.
func (d *Document) Links() []Link {
	return d.links.get(func() []Link {
		var links []Link
		for e := range d.Root().Descendants() {
			if e.atom != atom.A && e.atom != atom.Area {
				continue
			}
			if url := d.Resolve(e.Attr("href")); url != "" {
				links = append(links, Link{URL: url, Text: label(e), Rel: plain.Squeeze(strings.ToLower(e.Attr("rel"))), Element: e})
			}
		}
		return links
	})
}

const maxLinkText = 1 << 10

func label(link *Element) string {
	if text := link.Multiline(); text != "" {
		return strings.ReplaceAll(strings.ToValidUTF8(text[:min(len(text), maxLinkText)], ""), "\n", " ")
	}
	for _, name := range [...]string{"aria-label", "title", "alt"} {
		if text := plain.Squeeze(link.Attr(name)); text != "" {
			return text
		}
	}
	for e := range link.Descendants() {
		if e.atom == atom.Img {
			return plain.Squeeze(e.Attr("alt"))
		}
	}
	return ""
}
