package extract

import (
	"bytes"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/plain"
)

type flags uint8

const (
	hidden    flags = 1 << iota // by an attribute
	aside                       // its text is no part of the lines around it
	bold                        //
	linked                      //
	preserved                   // its line breaks count
	inherited       = hidden | aside | bold | linked | preserved

	annotated flags = 1 << iota // has an attribute of microdata or RDFa
	styled                      // has a style attribute
)

// bounded drops very long attributes, such as an application's state. An
// element is asked for its attributes once for each line in it.
func bounded(attrs htmlscan.Attrs) htmlscan.Attrs {
	if len(attrs) <= maxValue {
		return attrs
	}
	var kept htmlscan.Attrs
	count := 0
	for name, value := range attrs.All() {
		if count < 64 && len(kept)+len(name)+len(value) <= maxValue {
			kept = slices.Concat(kept, name, []byte(`="`), bytes.ReplaceAll(value, []byte(`"`), []byte("&quot;")), []byte(`" `))
			count++
		}
	}
	return kept
}

// inherit sets what e takes from its parent, its tag and its attributes.
func (e *Element) inherit(parent *Element) {
	own := attrFlags(e.attrs)
	e.Parent, e.heading, e.flags = parent, parent.heading, parent.flags&inherited|own
	switch e.atom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		e.heading = e.Tag[1] - '0'
	case atom.B, atom.Strong:
		e.flags |= bold
	case atom.A:
		e.flags |= linked
	case atom.Pre:
		e.flags |= preserved
	case atom.Select, atom.Option, atom.Datalist, atom.Rt, atom.Rp, atom.Video, atom.Audio:
		e.flags |= aside
	case atom.Template:
		if !e.HasAttr("shadowrootmode") {
			e.flags |= aside
		}
	}
	if own&hidden != 0 && e.atom != 0 && !plain.BreaksLine(e.atom) {
		e.flags |= aside
	}
}

func attrFlags(attrs htmlscan.Attrs) (f flags) {
	for name, value := range attrs.All() {
		switch {
		case htmlscan.EqualFold(name, "style"):
			f |= styleFlags(value)
		case htmlscan.EqualFold(name, "class"):
			if bytes.Contains(value, []byte("whitespace-pre-line")) { // Tailwind's name for that style
				f |= preserved
			}
		case htmlscan.EqualFold(name, "hidden"):
			f |= hidden
		case htmlscan.EqualFold(name, "itemprop"), htmlscan.EqualFold(name, "itemscope"), htmlscan.EqualFold(name, "itemtype"),
			htmlscan.EqualFold(name, "property"), htmlscan.EqualFold(name, "typeof"):
			f |= annotated
		}
	}
	return f
}

func styleFlags(style []byte) flags {
	has := func(property, value string) bool {
		_, rest, found := bytes.Cut(style, []byte(property))
		return found && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(value))
	}
	f := styled
	if has("display:", "none") {
		f |= hidden
	}
	if has("font-weight:", "bold") || has("font-weight:", "700") {
		f |= bold
	}
	if has("white-space:", "pre-line") {
		f |= preserved
	}
	return f
}

// standsApart reports whether an inline element is likely a field of its own,
// which a style sheet sets off from its neighbour, and not a run of rich text.
func standsApart(e *Element) bool { return e.flags&styled == 0 && e.atom != atom.Font }

func isHeading(t atom.Atom) bool {
	return t == atom.H1 || t == atom.H2 || t == atom.H3 || t == atom.H4 || t == atom.H5 || t == atom.H6
}

func isTablePart(t atom.Atom) bool {
	return t == atom.Td || t == atom.Th || t == atom.Tr || t == atom.Tbody || t == atom.Thead || t == atom.Tfoot || t == atom.Table
}

// isBox reports whether an element stays on its line, but apart from its neighbours.
func isBox(t atom.Atom) bool {
	return t == atom.Td || t == atom.Th || t == atom.Button || t == atom.Label || t == atom.Input
}
