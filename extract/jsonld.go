package extract

import (
	"bytes"
	"strings"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/laxjson"
	"github.com/politefetch/politefetch/internal/plain"
)

const (
	maxJSONValues = 500_000
	// maxProperties keeps the search for a property short. No type of
	// schema.org has this many.
	maxProperties = 256
	// maxParts is the most parts that are joined to one item.
	maxParts = 32
)

// JSONLD returns every item that has a type in the page's JSON-LD, nested ones
// too, in the order of the page. Invalid JSON is read as far as its meaning is
// plain. The parts of an item that is split over several places, with one
// "@id", are joined.
func (d *Document) JSONLD() []Node { return d.jsonLD.get(d.readJSONLD) }

// Paywalled reports whether the page's JSON-LD says that it, or a part of it,
// is not accessible for free.
func (d *Document) Paywalled() bool {
	for _, n := range d.JSONLD() {
		// Of a place or an event, the same property speaks of the entrance fee.
		if strings.EqualFold(localName(n.Get("isAccessibleForFree").Raw()), "false") && !n.Get("address").Exists() &&
			!n.Get("startDate").Exists() {
			return true
		}
	}
	return false
}

func (d *Document) readJSONLD() []Node {
	last := lastJSONLDType(d.HTML())
	if last < 0 {
		return nil
	}
	var scripts [][]byte
	d.readHead(func(h *head) bool {
		scripts = h.scripts
		return h.scan.Offset() > last && h.scan.Kind == htmlscan.RawText
	})

	page, _, _ := strings.Cut(d.url, "#")
	c := collector{graph: &graph{page: page, byID: map[string]*laxjson.Value{}}}
	budget := maxJSONValues
	for _, script := range scripts {
		values, count := laxjson.Parse(scriptText(script), budget)
		if count > budget {
			d.notePastLimit("its JSON-LD has more than 500,000 values or 128 levels")
			break
		}
		budget -= count
		for _, v := range values {
			c.collect(v)
		}
	}
	return c.join()
}

// lastJSONLDType returns a position after which no JSON-LD script starts, or
// -1 if there is none. The search is far quicker than a scan of the tags, and
// on most pages spares it the whole body.
func lastJSONLDType(src []byte) int {
	last := -1
	for _, j := range []byte("jJ") {
		for i := max(last, 0) + 1; i < len(src); i++ {
			n := bytes.IndexByte(src[i:], j)
			if n < 0 {
				break
			}
			// The plus of "ld+json" may be written as an entity.
			if i += n; (src[i-1] == '+' || src[i-1] == ';') && htmlscan.EqualFold(src[i:min(i+4, len(src))], "json") {
				last = i
			}
		}
	}
	return last
}

// scriptText returns the JSON in a script. Some templates escape it once too
// often, as HTML or as a JSON string, and some editors set it like prose.
func scriptText(script []byte) string {
	script = bytes.TrimSpace(script)
	switch i := bytes.IndexAny(script, `"&\“`); {
	case i > 0 && (script[i] == "“"[0] || bytes.Contains(script[:i], []byte("{<br"))):
		return untypeset.Replace(string(script))
	case i >= 0 && script[i] == '&':
		return plain.Unescape(script)
	case i == 0 || i > 0 && bytes.HasPrefix(script[i:], []byte(`\"`)):
		return laxjson.Unescape(string(script))
	}
	return string(script)
}

var untypeset = strings.NewReplacer("“", `"`, "”", `"`, "″", `"`, "<br />\n", "\n", "<br />\r", "\r", "<br>\n", "\n", "<br>\r", "\r")

// A collector finds the items in JSON values.
type collector struct {
	graph *graph
	items []*laxjson.Value
}

func (c *collector) collect(v *laxjson.Value) {
	if v.Kind == laxjson.Object {
		c.items = append(c.items, v)
	}
	for m, n := v.First, 1; m != nil; m, n = m.Next, n+1 {
		if n == maxProperties && v.Kind == laxjson.Object {
			m.Next = nil
		}
		if m.Key = localName(strings.TrimSpace(m.Key)); m.Key == "type" && m.Kind == laxjson.String {
			m.Key = "@type" // schema.org's context makes them the same
		}
		if m.First != nil && m.Key != "@context" {
			c.collect(m)
		}
	}
}

// join indexes the items by their ids, and makes each later part of an item a
// reference to the first, which takes over the properties that it lacks.
func (c *collector) join() []Node {
	firsts := c.items[:0]
	parts := map[*laxjson.Value]int{}
	for _, v := range c.items {
		id, isReference := c.graph.identify(v)
		switch first := c.graph.byID[id]; {
		case isReference:
			continue
		case id != "" && first == nil:
			c.graph.byID[id] = v
		case id != "":
			if parts[first]++; parts[first] <= maxParts && c.merge(first, v) {
				v.First = laxjson.NewString("@id", id)
				continue
			}
		}
		firsts = append(firsts, v)
	}
	nodes := make([]Node, 0, len(firsts))
	for _, v := range firsts {
		if n := (Node{v, c.graph}); n.Get("@type").Exists() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// merge moves to first the properties that only part has. It refuses if their
// types, names or texts differ: careless sites give one id to different things.
func (c *collector) merge(first, part *laxjson.Value) bool {
	for _, key := range [...]string{"@type", "name", "text"} {
		if !agree(Node{first, c.graph}.Get(key).Raw(), Node{part, c.graph}.Get(key).Raw()) {
			return false
		}
	}
	var next *laxjson.Value
	for m := part.First; m != nil; m = next {
		next = m.Next
		slot, n := &first.First, 0
		for ; *slot != nil && ((*slot).Key != m.Key || (*slot).IsEmpty()); n++ {
			slot = &(*slot).Next
		}
		if *slot == nil && n < maxProperties {
			*slot, m.Next = m, nil
		}
	}
	return true
}

func agree(a, b string) bool { return a == "" || b == "" || a == b }

// identify returns an object's id, and whether the object says nothing else.
func (g *graph) identify(v *laxjson.Value) (id string, isReference bool) {
	isReference = true
	for m := v.First; m != nil; m = m.Next {
		switch m.Key {
		case "@id":
			id = m.Text()
			if fragment := strings.TrimPrefix(id, g.page); strings.HasPrefix(fragment, "#") {
				id = fragment
			}
		case "@type", "@context":
		default:
			isReference = false
		}
	}
	return id, isReference && id != ""
}
