package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/laxjson"
)

// A syntax is the names of the attributes that mark items in HTML.
type syntax struct {
	types, scope, property, id string
	// mark is in every page that has an item.
	mark *htmlscan.Finder
}

var (
	microdata = syntax{"itemtype", "itemscope", "itemprop", "itemid", htmlscan.NewFinder("itemtype")}
	rdfa      = syntax{"typeof", "typeof", "property", "resource", htmlscan.NewFinder("typeof=")}
)

// Microdata returns every item that has a type in the page's microdata, nested
// ones too, in the order of the page. The value of a property is its content
// attribute, the attribute that its kind of element is for (href, src,
// datetime, value), or its text. URLs are left as written: see [Document.Resolve].
func (d *Document) Microdata() []Node {
	return d.microdata.get(func() []Node { return d.readItems(microdata) })
}

// RDFa is like [Document.Microdata], for the typeof and property attributes of RDFa Lite.
func (d *Document) RDFa() []Node { return d.rdfa.get(func() []Node { return d.readItems(rdfa) }) }

// A scope is an element whose descendants are the properties of an item.
type scope struct {
	element *Element
	item    *properties
}

// properties is a list that grows at its tail.
type properties struct{ tail **laxjson.Value }

func (p *properties) add(v *laxjson.Value) { *p.tail, p.tail = v, &v.Next }

func (d *Document) readItems(s syntax) []Node {
	if s.mark.Index(d.HTML()) < 0 {
		return nil
	}
	g := &graph{elements: map[*laxjson.Value]*Element{}}
	var nodes []Node
	var open []scope
	referrers := map[string]*properties{} // by the ids of later elements, which itemref names
	for _, e := range d.Root().outline.elements {
		if e.flags&annotated == 0 && len(referrers) == 0 {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].element.Contains(e) {
			open = open[:len(open)-1]
		}
		if len(referrers) > 0 && referrers[e.Attr("id")] != nil {
			open = append(open, scope{e, referrers[e.Attr("id")]})
		}
		var value laxjson.Value
		var inner *properties
		if types := e.Attr(s.types); types != "" || e.HasAttr(s.scope) {
			// An item starts with its id, even an empty one, so that each of
			// the names under which it stands can share its properties.
			value = laxjson.Value{Kind: laxjson.Object, First: laxjson.NewString("@id", e.Attr(s.id))}
			inner = &properties{&value.First.Next}
			for _, t := range firstWords(types) {
				inner.add(laxjson.NewString("@type", t))
			}
			if types != "" {
				nodes = append(nodes, Node{g.place(value, "", e), g})
			}
			for id := range strings.FieldsSeq(e.Attr("itemref")) {
				referrers[id] = inner
			}
		} else {
			value = *laxjson.NewString("", attrValue(e))
		}
		if len(open) > 0 {
			for _, name := range firstWords(e.Attr(s.property)) {
				open[len(open)-1].item.add(g.place(value, localName(name), e))
			}
		}
		if inner != nil {
			open = append(open, scope{e, inner})
		}
	}
	return nodes
}

// place returns a copy of v that has the given name and belongs to e.
func (g *graph) place(v laxjson.Value, name string, e *Element) *laxjson.Value {
	v.Key = name
	g.elements[&v] = e
	return &v
}

// firstWords splits a list of types or names, of which real pages give one or two.
func firstWords(s string) []string {
	words := strings.Fields(s)
	return words[:min(len(words), 4)]
}

func attrValue(e *Element) string {
	if content := e.Attr("content"); content != "" {
		return content
	}
	switch e.atom {
	case atom.A, atom.Link, atom.Area:
		return e.Attr("href")
	case atom.Img, atom.Source, atom.Video, atom.Audio, atom.Iframe, atom.Embed:
		return e.Attr("src")
	case atom.Data, atom.Meter, atom.Input:
		return e.Attr("value")
	}
	return e.Attr("datetime")
}
