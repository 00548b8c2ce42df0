package extract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
)

func script(json string) string { return `<script type="application/ld+json">` + json + `</script>` }

func types(nodes []extract.Node) string {
	var all []string
	for _, n := range nodes {
		all = append(all, strings.Join(n.Types(), "+"))
	}
	return strings.Join(all, " ")
}

func texts(n extract.Node, property string) string {
	var all []string
	for v := range n.All(property) {
		all = append(all, v.Text())
	}
	return strings.Join(all, "|")
}

func TestJSONLDFindsEveryItem(t *testing.T) {
	for page, want := range map[string]string{
		script(`{"@graph":[{"@type":["A","schema:B"],"x":{"@type":"https://schema.org/C"}},null]}`): "A+B C",
		script(`[{"type":"A"}]`) + "<p>" + script(``) + script(`{"@type":"B"}`):                     "A B",
		`<SCRIPT TYPE=APPLICATION/LD+JSON>{"@type":"A"}</SCRIPT>`:                                   "A",
		`<script type="application/ld&#43;json; charset=utf-8">{"@type":"A"}</script>`:              "A",
		script(`{&quot;@type&quot;:&quot;A&quot;}`):                                                 "A",
		script(`"{\"@type\":\"A\"}"`):                                                               "A",
		"<!--" + script(`{"@type":"A"}`) + "--><textarea>" + script(`{"@type":"B"}`):                "",
		`<script type="application/json">{"@type":"A"}</script>`:                                    "",
	} {
		check(t, page, types(parse(page).JSONLD()), want)
	}
}

func TestJSONLDValues(t *testing.T) {
	n := parse(script(`{"@type":"A","schema:Name":{"@value":"a &amp; b"},"list":[1,["x",{"@list":["y"]}],null,true],"url":"/?a&amp;b"}`)).JSONLD()[0]
	check(t, "name", n.Get("name").Text(), "a & b")
	check(t, "list", texts(n, "list"), "1|x|y|true")
	check(t, "raw", n.Get("url").Raw(), "/?a&amp;b")
	check(t, "Is", n.Is("z", "a"), true)
	check(t, "missing", n.Get("no").Get("such").Exists(), false)
}

func TestJSONLDReferencesAndParts(t *testing.T) {
	nodes := parse(script(`{"@type":"A","@id":"#a","by":{"@id":"#p"},"tag":["x"],"self":{"@id":"#a"}}`) +
		script(`[{"@type":"P","@id":"#p","name":"Ada"},{"@id":"#a","tag":["y"],"size":2},{"@type":"P","@id":"#p","name":"Bo"}]`)).JSONLD()
	check(t, "items", types(nodes), "A P P")
	check(t, "reference", nodes[0].Get("self").Get("by").Get("name").Text(), "Ada")
	check(t, "from the second part", nodes[0].Get("size").Text(), "2")
	check(t, "in both parts", texts(nodes[0], "tag"), "x")
}

func TestI12_Paywalled(t *testing.T) {
	for json, want := range map[string]bool{
		`{"@type":"Recipe","isAccessibleForFree":false}`:                                         true,
		`{"@type":"Article","hasPart":{"@type":"WebPageElement","isAccessibleForFree":"False"}}`: true,
		`{"@type":"Recipe","isAccessibleForFree":"https://schema.org/False"}`:                    true,
		`{"@type":"Recipe","isAccessibleForFree":true}`:                                          false,
		`{"@type":"Museum","address":"1 High St","isAccessibleForFree":false}`:                   false,
	} {
		check(t, json, parse(script(json)).Paywalled(), want)
	}
}

func TestMicrodata(t *testing.T) {
	nodes := parse(`<p itemprop=name>stray</p><div ITEMSCOPE ITEMTYPE="http://schema.org/A">
		<div itemprop="by author" itemscope itemtype=P><b itemprop=name>Ada</b></div>
		<h1 itemprop=name>Leek <i>soup</i></h1><meta itemprop=n content=1><time itemprop=n datetime=2>x</time>
		<a itemprop=n href=3>x</a><img itemprop=n src=4><span hidden itemprop=n>5</span><span itemprop=n content=6>x</span>
		<ul itemprop=steps><li>One<li>Two</ul></div><p itemprop=n>7`).Microdata()
	check(t, "items", types(nodes), "A P")
	check(t, "name", texts(nodes[0], "name"), "Leek soup")
	check(t, "nested", nodes[0].Get("by").Get("name").Text()+nodes[0].Get("author").Get("name").Text(), "AdaAda")
	check(t, "values", texts(nodes[0], "n"), "1|2|3|4|5|6")
	check(t, "lines", fmt.Sprint(nodes[0].Get("steps").Lines()), "[One Two]")
	check(t, "on the head", types(parse(`<head itemscope itemtype="https://schema.org/A/"><body>`).Microdata()), "A")
	check(t, "element", nodes[0].Get("name").Element().Tag, "h1")
}
