package extract

import (
	"bytes"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/laxjson"
)

// ScriptData returns the objects that have one of the given properties in the
// page's JSON and JavaScript, such as the state of an application. No script
// is run: only literals are read, up to 500,000 values. Each call reads them anew.
func (d *Document) ScriptData(properties ...string) []Node {
	c := collector{graph: &graph{}}
	budget, isData := maxJSONValues, false
	for s := htmlscan.New(d.HTML()); budget > 0 && s.Next(); {
		switch {
		case s.Tag != atom.Script:
		case s.Kind == htmlscan.StartTag:
			kind := s.Attrs().Value("type")
			isData = kind == "" || kind == "application/json" || kind == "text/javascript"
		case s.Kind == htmlscan.RawText && isData:
			values, count := laxjson.Parse(textWith(s.Bytes(), properties), budget)
			budget -= count
			for _, v := range values {
				c.collect(v)
			}
		}
	}
	var nodes []Node
	for _, v := range c.items {
		if n := (Node{v, c.graph}); slices.ContainsFunc(properties, func(p string) bool { return n.Get(p).Exists() }) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// textWith returns a script if it has one of the keys, and else "". If the key
// is inside a string, so is the data, and the script is unescaped.
func textWith(script []byte, keys []string) string {
	for _, key := range keys {
		switch {
		case bytes.Contains(script, []byte(key+`":`)), bytes.Contains(script, []byte(key+`:`)):
			return string(script)
		case bytes.Contains(script, []byte(key+`\":`)):
			_, data, _ := bytes.Cut(script, []byte(`"`))
			return laxjson.Unescape(string(data))
		}
	}
	return ""
}
