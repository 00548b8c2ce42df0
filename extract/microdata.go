package extract

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/laxjson"
)

var itemType = htmlscan.NewFinder("itemtype")

// Microdata returns every item that has a type in the page's microdata, nested
// ones too, in the order of the page. The value of a property is its content
// attribute, the attribute that its kind of element is for (href, src,
// datetime, value), or its text. URLs are left as written: see [Document.Resolve].
func (d *Document) Microdata() []Node { return d.microdata.get(d.readMicrodata) }

// A scope is an item that is open, and the place for its next property.
type scope struct {
	element *Element
	tail    **laxjson.Value
}

func (s *scope) add(v *laxjson.Value) { *s.tail, s.tail = v, &v.Next }

func (d *Document) readMicrodata() []Node {
	if itemType.Index(d.HTML()) < 0 {
		return nil
	}
	g := &graph{elements: map[*laxjson.Value]*Element{}}
	var nodes []Node
	var open []scope
	for _, e := range d.Root().outline.elements {
		if e.flags&annotated == 0 {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].element.Contains(e) {
			open = open[:len(open)-1]
		}
		var value laxjson.Value
		var inner scope
		if types := e.Attr("itemtype"); types != "" || e.HasAttr("itemscope") {
			// An item starts with its id, even an empty one, so that each of
			// the names under which it stands can share its properties.
			value = laxjson.Value{Kind: laxjson.Object, First: laxjson.NewString("@id", e.Attr("itemid"))}
			inner = scope{e, &value.First.Next}
			for _, t := range firstWords(types) {
				inner.add(laxjson.NewString("@type", t))
			}
			if types != "" {
				nodes = append(nodes, Node{g.place(value, "", e), g})
			}
		} else {
			value = *laxjson.NewString("", attrValue(e))
		}
		if len(open) > 0 {
			for _, name := range firstWords(e.Attr("itemprop")) {
				open[len(open)-1].add(g.place(value, localName(name), e))
			}
		}
		if inner.element != nil {
			open = append(open, inner)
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
