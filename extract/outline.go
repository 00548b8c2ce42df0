package extract

import (
	"bytes"
	"math"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/plain"
)

const (
	maxElements = 500_000 // and lines
	maxDepth    = 512
	// maxReach is how many open elements a tag may close. It keeps stray end
	// tags from costing a walk of the whole stack each.
	maxReach = 48
	// maxValue is the length of the longest URL, and of the longest attribute
	// of an element that has content.
	maxValue = 8 << 10
)

// An outline is a page's elements and text. Each element's text is a range of
// one string, so there are no text nodes and asking for text costs nothing.
type outline struct {
	elements        []*Element
	blocks          []Block
	text, asideText string
}

// An outliner builds an outline. It follows HTML's rules for end tags that
// are left out, but moves nothing as a browser does to mend bad nesting.
type outliner struct {
	*outline
	open         []*Element
	free         []Element
	shown, aside lineWriter
	svgDepth     int
	justClosed   *Element // if nothing has come since
}

func (d *Document) readOutline() *outline {
	if o := buildOutline(d.HTML()); o != nil {
		return o
	}
	d.notePastLimit("it has more than 500,000 elements or lines")
	return buildOutline(nil)
}

func buildOutline(src []byte) *outline {
	if len(src) > math.MaxInt32/4 {
		return nil
	}
	b := outliner{outline: &outline{elements: make([]*Element, 0, min(len(src)/128, 4096)+1)}}
	b.shown.buf = make([]byte, 0, min(len(src)/8, 32<<10))
	b.open = append(b.open, b.add("html", atom.Html, nil))
	if !b.read(src, false) {
		return nil
	}
	b.closeFrom(0)
	b.shown.endLine()
	b.text, b.asideText = string(b.shown.buf), string(b.aside.buf)
	b.blocks = b.shown.blocks(b.text)
	return b.outline
}

// read adds the tokens of src, and reports whether they are within the limits.
func (b *outliner) read(src []byte, inNoscript bool) bool {
	for s := htmlscan.New(src); s.Next(); {
		switch {
		case b.inSVG(s):
		case s.Kind == htmlscan.Text:
			b.writer(b.top()).write(s.Bytes(), b.top())
			b.justClosed = nil
		case s.Kind == htmlscan.StartTag:
			b.start(s)
		case s.Kind == htmlscan.EndTag:
			b.end(s)
		case s.Tag == atom.Noscript && !inNoscript && b.top().atom == atom.Noscript && bytes.Contains(s.Bytes(), []byte("</")):
			// Some pages that need scripts keep a plain copy of their content here.
			depth := len(b.open)
			b.top().flags |= hidden
			b.read(s.Bytes(), true)
			b.closeFrom(depth)
		}
		if len(b.elements) > maxElements || len(b.shown.lines)+len(b.aside.lines) > maxElements {
			return false
		}
	}
	return true
}

// inSVG reports whether the token is part of a drawing, which has no outline.
func (b *outliner) inSVG(s *htmlscan.Scanner) bool {
	switch {
	case s.Tag == atom.Svg && s.Kind == htmlscan.EndTag:
		b.svgDepth = max(b.svgDepth-1, 0)
	case s.Tag == atom.Svg:
		if !s.SelfClosing {
			b.svgDepth++
		}
		b.writer(b.top()).space()
	case b.svgDepth > 0 && plain.BreaksLine(s.Tag):
		b.svgDepth = 0 // it was never closed
		return false
	default:
		return b.svgDepth > 0
	}
	return true
}

func (b *outliner) top() *Element { return b.open[len(b.open)-1] }

func (b *outliner) writer(e *Element) *lineWriter {
	if e.flags&aside != 0 {
		return &b.aside
	}
	return &b.shown
}

func (b *outliner) add(name string, tag atom.Atom, attrs htmlscan.Attrs) *Element {
	if len(b.free) == 0 {
		b.free = make([]Element, min(len(b.elements)+8, 256))
	}
	e := &b.free[0]
	b.free = b.free[1:]
	e.Tag, e.atom, e.attrs, e.outline, e.index = name, tag, attrs, b.outline, int32(len(b.elements))
	b.elements = append(b.elements, e)
	return e
}

func (b *outliner) start(s *htmlscan.Scanner) {
	switch s.Tag {
	case atom.Html, atom.Head, atom.Body:
		root := b.open[0]
		// Of two items, keep the one that says more than that this is a page.
		if root.flags&annotated == 0 || attrFlags(s.Attrs())&annotated != 0 && !strings.HasSuffix(s.Attrs().Value("itemtype"), "/WebPage") {
			root.attrs, root.flags = bounded(s.Attrs()), attrFlags(s.Attrs())&annotated
		}
		return
	case atom.Script, atom.Style, atom.Title:
		return
	case atom.Br:
		b.writer(b.top()).endLine()
		return
	}
	b.closeImplied(s.Tag)
	if len(b.open) >= maxDepth {
		b.closeFrom(len(b.open) - 1)
	}
	name := s.Tag.String()
	if s.Tag == 0 {
		name = strings.ToLower(string(s.Name()))
	}
	e := b.add(name, s.Tag, s.Attrs())
	if !htmlscan.IsVoid(s.Tag) {
		e.attrs = bounded(e.attrs)
	}
	e.inherit(b.top())

	w := b.writer(e)
	switch {
	case plain.BreaksLine(e.atom) || e.flags&aside > e.Parent.flags&aside || e.atom == atom.Label && b.followsChoice():
		w.endLine()
	case isBox(e.atom):
		w.space()
	case b.justClosed != nil && standsApart(b.justClosed) && standsApart(e):
		w.softSpace()
	case e.atom == atom.Sup: // "1<sup>1</sup>/<sub>2</sub>" is not eleven halves
		w.gap = max(w.gap, digitGap)
	}
	e.start = int32(len(w.buf))
	if e.atom == atom.Input {
		w.write(shownNumber(e.attrs), e)
	}
	b.open = append(b.open, e)
	if htmlscan.IsVoid(e.atom) || s.SelfClosing && e.atom == 0 {
		b.closeFrom(len(b.open) - 1)
	}
}

// followsChoice reports whether a label that starts with a field, as in a check list, has just ended.
func (b *outliner) followsChoice() bool {
	e := b.justClosed
	return e != nil && e.atom == atom.Label && e.end > e.start && b.elements[e.index+1].atom == atom.Input
}

// shownNumber returns the number in a field, such as an amount that the reader may change.
func shownNumber(input htmlscan.Attrs) []byte {
	kind, _ := input.Get("type")
	value, _ := input.Get("value")
	if len(kind) > 0 && !htmlscan.EqualFold(kind, "number") && !htmlscan.EqualFold(kind, "text") || len(value) > 6 || len(bytes.Trim(value, "0123456789.,/")) > 0 {
		return nil
	}
	return value
}

func (b *outliner) end(s *htmlscan.Scanner) {
	switch s.Tag {
	case atom.Html, atom.Body, atom.Head, atom.Script, atom.Style, atom.Title:
		return
	}
	block, part := plain.BreaksLine(s.Tag), isTablePart(s.Tag)
	for i := len(b.open) - 1; i > max(0, len(b.open)-maxReach); i-- {
		e := b.open[i]
		if e.atom == s.Tag && (s.Tag != 0 || htmlscan.EqualFold(s.Name(), e.Tag)) || isHeading(e.atom) && isHeading(s.Tag) {
			b.closeFrom(i)
			return
		}
		if isTablePart(e.atom) && !part || e.atom == atom.Table || e.atom == atom.Template ||
			s.Tag == atom.Span && plain.BreaksLine(e.atom) || s.Tag == atom.Li && (e.atom == atom.Ul || e.atom == atom.Ol) {
			break
		}
	}
	if block {
		b.writer(b.top()).endLine()
	}
}

// closeImplied closes the elements that the start of tag ends.
func (b *outliner) closeImplied(tag atom.Atom) {
	switch tag {
	case atom.Li:
		b.closeOpen(tag, tag, func(t atom.Atom) bool { return t == atom.Ul || t == atom.Ol || t == atom.Menu || isTablePart(t) })
	case atom.Dt, atom.Dd:
		b.closeOpen(atom.Dt, atom.Dd, func(t atom.Atom) bool { return t == atom.Dl })
	case atom.Td, atom.Th:
		b.closeOpen(atom.Td, atom.Th, func(t atom.Atom) bool { return t == atom.Table })
	case atom.Tr, atom.Option:
		b.closeOpen(tag, tag, func(t atom.Atom) bool { return t == atom.Table || t == atom.Select })
	case atom.A:
		b.closeOpen(tag, tag, isTablePart)
	}
	if plain.BreaksLine(tag) && tag != atom.Option {
		b.closeOpen(atom.P, atom.P, func(t atom.Atom) bool { return plain.BreaksLine(t) || isBox(t) })
		if isHeading(tag) && isHeading(b.top().atom) {
			b.closeFrom(len(b.open) - 1)
		}
	}
}

// closeOpen closes the innermost open x or y, unless a fence comes first.
func (b *outliner) closeOpen(x, y atom.Atom, fence func(atom.Atom) bool) {
	for i := len(b.open) - 1; i > max(0, len(b.open)-maxReach); i-- {
		if t := b.open[i].atom; t == x || t == y {
			b.closeFrom(i)
			return
		} else if fence(t) || t == atom.Template {
			return
		}
	}
}

// closeFrom closes the open elements from the innermost out to b.open[depth].
func (b *outliner) closeFrom(depth int) {
	for len(b.open) > depth {
		e := b.top()
		b.open = b.open[:len(b.open)-1]
		w := b.writer(e)
		e.end, e.last = int32(len(w.buf)), int32(len(b.elements)-1)
		switch {
		case plain.BreaksLine(e.atom), (isTablePart(e.atom) || e.atom == 0) && w.lineStart > int(e.start):
			w.endLine()
		case isBox(e.atom):
			w.space()
		}
		b.justClosed = e
	}
}
