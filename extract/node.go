package extract

import (
	"iter"
	"strings"

	"github.com/politefetch/politefetch/internal/laxjson"
	"github.com/politefetch/politefetch/internal/plain"
)

// A Node is a piece of a page's structured data, from JSON-LD, microdata or RDFa:
// either an item, which has properties, or a value, which has text.
//
// The zero Node stands for something missing, and all its methods work, so
// that n.Get("address").Get("postalCode").Text() needs no checks. Names match
// in any letter case, with or without a prefix such as "https://schema.org/".
type Node struct {
	value *laxjson.Value
	graph *graph
}

// A graph holds what the nodes of a page share.
type graph struct {
	page     string // its address, which an id may leave out
	byID     map[string]*laxjson.Value
	elements map[*laxjson.Value]*Element // not for JSON-LD
}

// Exists reports whether n is anything but the zero Node.
func (n Node) Exists() bool { return n.value != nil }

// IsItem reports whether n has properties rather than text.
func (n Node) IsItem() bool { return n.value != nil && n.value.Kind == laxjson.Object }

// Is reports whether n has one of the given types, such as "Recipe".
func (n Node) Is(types ...string) bool {
	for t := range n.All("@type") {
		name := localName(t.Raw())
		for _, want := range types {
			if strings.EqualFold(name, want) {
				return true
			}
		}
	}
	return false
}

// Types returns the types of n, without their prefixes.
func (n Node) Types() []string {
	var types []string
	for t := range n.All("@type") {
		types = append(types, localName(t.Raw()))
	}
	return types
}

// Get returns the first value of a property, or the zero Node.
func (n Node) Get(property string) Node {
	for v := range n.All(property) {
		return v
	}
	return Node{}
}

// All yields the values of a property. Lists are flattened, and a reference by
// "@id" is replaced by the item that it names, so items may form cycles.
func (n Node) All(property string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.IsItem() {
			return
		}
		for m := n.value.First; m != nil; m = m.Next {
			if len(m.Key) == len(property) && strings.EqualFold(m.Key, property) && !n.graph.flatten(m, yield) {
				return
			}
		}
	}
}

// Properties yields the name of each property of an item, in the order of the page.
func (n Node) Properties() iter.Seq[string] {
	return func(yield func(string) bool) {
		if !n.IsItem() {
			return
		}
		for m := n.value.First; m != nil; m = m.Next {
			if !yield(m.Key) {
				return
			}
		}
	}
}

func (g *graph) flatten(v *laxjson.Value, yield func(Node) bool) bool {
	switch v.Kind {
	case laxjson.Array:
		for m := v.First; m != nil; m = m.Next {
			if !g.flatten(m, yield) {
				return false
			}
		}
		return true
	case laxjson.Object:
		for m := v.First; m != nil; m = m.Next {
			if m.Key != "" && m.Key[0]-'0' <= 9 && strings.Trim(m.Key, "0123456789") == "" { // PHP writes a list that has gaps as an object
				return g.flatten(&laxjson.Value{Kind: laxjson.Array, First: v.First}, yield)
			}
			if m.Key == "@value" || m.Key == "@list" || m.Key == "@set" {
				return g.flatten(m, yield)
			}
		}
		if id, isReference := g.identify(v); isReference && g.byID[id] != nil {
			v = g.byID[id]
		}
	}
	return yield(Node{v, g})
}

// Raw returns a value as the page gives it, which suits URLs, numbers and
// codes. It returns "" for an item.
func (n Node) Raw() string {
	if n.value == nil || n.IsItem() {
		return ""
	}
	text := n.value.Text()
	if text == "" {
		text = n.Element().Multiline()
	}
	return strings.TrimSpace(text)
}

// Text returns a value as plain text: no tags, no entities, single spaces. It
// returns "" for an item.
func (n Node) Text() string { return plain.Text(n.Raw()) }

// Lines is like Text, with one string for each line, paragraph or list item.
func (n Node) Lines() []string { return plain.Lines(n.Raw()) }

// Element returns the element that holds a piece of microdata or RDFa. It returns nil
// for JSON-LD.
func (n Node) Element() *Element {
	if n.graph == nil {
		return nil
	}
	return n.graph.elements[n.value]
}

// localName drops the vocabulary from "https://schema.org/Recipe" or "schema:Recipe".
func localName(name string) string {
	name = strings.TrimSuffix(name, "/")
	for i := len(name) - 1; i >= 0; i-- {
		if c := name[i]; c == '/' || c == ':' || c == '#' {
			return name[i+1:]
		}
	}
	return name
}
