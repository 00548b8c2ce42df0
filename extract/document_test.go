package extract_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/politefetch/politefetch/extract"
)

func parse(page string) *extract.Document {
	return extract.NewDocument([]byte(page), "text/html", "https://soup.example/recipes/leek")
}

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestHead(t *testing.T) {
	doc := parse(`<HTML LANG=pt_BR><!-- <title>old</title> --><svg><title>icon</title></svg><TITLE> Leek &amp;
		potato </TITLE><base href="/b/"><meta name=Description content=""><meta content='Soup &quot;A&quot;' NAME=description>
		<link rel=CANONICAL href="leek?a=1&amp;copy=2"><meta property="og:type" content="article">
		<body><meta name="author" content="Ada"><meta property="og:image" content="widget.png">`)
	check(t, "Title", doc.Title(), "Leek & potato")
	check(t, "Language", doc.Language(), "pt-BR")
	check(t, "description", doc.Meta("DESCRIPTION"), `Soup "A"`)
	check(t, "author, in the body", doc.Meta("author"), "Ada")
	check(t, "og:image, in the body", doc.Meta("og:image"), "")
	check(t, "Canonical", doc.Canonical(), "https://soup.example/b/leek?a=1&copy=2")
}

func TestResolve(t *testing.T) {
	for ref, want := range map[string]string{
		"../a\n b.jpg": "https://soup.example/a%20b.jpg", "//cdn.example/x": "https://cdn.example/x",
		"/100%": "https://soup.example/100%25", "tel:+1555": "tel:+1555", "": "", "http://[": "",
	} {
		check(t, ref, parse("").Resolve(ref), want)
	}
	saved := extract.NewDocument([]byte(`<link rel=canonical href="https://a.example/b/c">`), "", "")
	check(t, "against the canonical link", saved.Resolve("d"), "https://a.example/b/d")
	check(t, "against nothing", extract.NewDocument(nil, "", "").Resolve("d"), "")
}

func TestEncodings(t *testing.T) {
	for name, c := range map[string]struct{ body, contentType string }{
		"undeclared UTF-8":      {strings.Repeat(" ", 2000) + "<title>½ crème</title>", ""},
		"UTF-8 said to be else": {"<title>½ crème</title>", "text/html; charset=iso-8859-1"},
		"byte order mark":       {"\ufeff<title>½ crème</title>", ""},
		"header":                {"<title>\xbd cr\xe8me</title>", "text/html; charset=iso-8859-1"},
		"meta tag":              {"<meta charset=windows-1252><title>\xbd cr\xe8me</title>", ""},
		"UTF-16":                {"\xff\xfe" + strings.Join(strings.Split("<title>\xbd cr\xe8me</title>", ""), "\x00") + "\x00", ""},
	} {
		body := []byte(c.body)
		doc := extract.NewDocument(body, c.contentType, "")
		check(t, name, doc.Title(), "½ crème")
		check(t, name+": mark kept", bytes.HasPrefix(doc.HTML(), []byte("\ufeff")), false)
		check(t, name+": body", string(body), c.body)
	}
}

func TestBlocks(t *testing.T) {
	for page, want := range map[string]string{
		"<h1>A <i>b</i>c</h1>d<br>e<p>f<p>g&nbsp; h":                                                "A bc|d|e|f|g h",
		"<ul><li>a<ul><li>b</ul><li>c</ul>":                                                         "a|b|c",
		"<table><tr><th>Mon<td>9-5<tr><td>a<br>b<td>c</table>":                                      "Mon 9-5|a|b|c",
		"<p><span>2</span><span>cups</span><a>rice</a><span>, hot</span>":                           "2 cups rice, hot",
		`<p><span style="color:red">Mon</span><span style="">day</span>`:                            "Monday",
		"<p>a<script>x</script><style>x</style><svg><text>x</text></svg>b<template><p>x</template>": "a b",
		`<p>for <select><option>1<option>2</select> <span hidden>x</span>people`:                    "for people",
		"<pre>a\nb</pre><div><svg><div>c</div>":                                                     "a|b|c",
		"<noscript><p>plain copy</p></noscript>":                                                    "plain copy",
	} {
		var lines []string
		for _, b := range parse(page).Blocks() {
			lines = append(lines, b.Text)
		}
		check(t, page, strings.Join(lines, "|"), want)
	}
}

func TestBlocksSayHowTheyAreSet(t *testing.T) {
	var got []string
	for _, b := range parse(`<h3><a href=x>a</a></h3><p><b>b</b>:<p><b>c</b> d<div style="display: none"><p>e`).Blocks() {
		got = append(got, fmt.Sprint(b.Element.Tag, " ", b.Heading, b.Bold, b.Linked, b.Hidden))
	}
	want := []string{"a 3 false true false", "p 0 true false false", "p 0 false false false", "p 0 false false true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestElements(t *testing.T) {
	doc := parse(`<div ID=a data-state="` + strings.Repeat("x", 9000) + `" class='b "c"' open><p>one<p>two</div><p>three`)
	all := slices.Collect(doc.Root().Descendants())
	div := all[0]
	check(t, "Multiline", div.Multiline(), "one\ntwo")
	check(t, "attributes", fmt.Sprint(div.Attr("id"), div.Attr("class"), div.HasAttr("open"), div.HasAttr("data-state")), `ab "c"true false`)
	check(t, "holds the second paragraph", div.Contains(all[2]), true)
	check(t, "holds the third", div.Contains(all[3]), false)
	check(t, "text of nil", doc.Root().Parent.Text(), "")
}

func TestLinks(t *testing.T) {
	var got []string
	for _, l := range parse(`<base href="https://b.example/x/"><a href=a REL="NoFollow  ugc">One <b>1</b><a href="/b"><img alt="Two"></a>
		<a name=top>none</a><a href="tel:5" aria-label="Call"></a><script>"<a href=c>"</script>`).Links() {
		got = append(got, l.URL+"|"+l.Text+"|"+l.Rel)
	}
	want := []string{"https://b.example/x/a|One 1|nofollow ugc", "https://b.example/b|Two|", "tel:5|Call|"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDOM(t *testing.T) {
	doc := parse(`<p class=a>one<p>two`)
	check(t, "selection", doc.DOM().Find("p.a").Text(), "one")
	check(t, "built once", doc.DOM() == doc.DOM(), true) //nolint:staticcheck // two calls are the point
	check(t, "too deep", parse(strings.Repeat("<div>", 10_000)).DOM().Find("div").Length(), 0)
}

func TestDocumentIsSafeForConcurrentUse(t *testing.T) {
	doc := parse(`<title>T</title>` + script(`{"@type":"A"}`) + `<p itemscope itemtype=B><a href=c>d</a><meta name=e content=f>`)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			check(t, "views", fmt.Sprint(len(doc.JSONLD()), len(doc.Microdata()), len(doc.Links()), doc.Meta("e"), doc.Title()), "1 1 1fT")
		})
	}
	wg.Wait()
}

func TestExtractor(t *testing.T) {
	broken := errors.New("broken")
	strategy := func(name string, err error) extract.Strategy[string] {
		return extract.Strategy[string]{Name: name, Read: func(*extract.Document) (string, error) { return "by " + name, err }}
	}
	empty := strategy("a", fmt.Errorf("nothing here: %w", extract.ErrNoData))

	got, err := extract.Extractor[string]{empty, strategy("b", nil), strategy("c", broken)}.Extract(parse(""))
	check(t, "result", got, extract.Result[string]{Value: "by b", Strategy: "b"})
	check(t, "error", err, nil)

	_, err = extract.Extractor[string]{strategy("c", broken), strategy("b", nil)}.Extract(parse(""))
	check(t, "a failure is passed on", errors.Is(err, broken), true)

	_, err = extract.Extractor[string]{empty}.Extract(parse(""))
	check(t, "nothing found", errors.Is(err, extract.ErrNoData), true)
}
