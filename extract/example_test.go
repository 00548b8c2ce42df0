package extract_test

import (
	"fmt"

	"github.com/politefetch/politefetch/extract"
)

func ExampleDocument() {
	page := `<title>The Ladle</title>
		<script type="application/ld+json">{"@type": "Restaurant", "address": {"postalCode": "78701"}}</script>
		<h1>Soup, daily</h1><p>See the <a href="/menu">menu</a>.`
	doc := extract.NewDocument([]byte(page), "text/html", "https://ladle.example/")

	fmt.Println(doc.Title())
	for _, item := range doc.JSONLD() {
		fmt.Println(item.Types(), item.Get("address").Get("postalCode").Text())
	}
	for _, block := range doc.Blocks() {
		fmt.Println(block.Heading, block.Text)
	}
	for _, link := range doc.Links() {
		fmt.Println(link.Text, link.URL)
	}
	// Output:
	// The Ladle
	// [Restaurant] 78701
	// 1 Soup, daily
	// 0 See the menu.
	// menu https://ladle.example/menu
}

func ExampleExtractor() {
	found := func(s string) (string, error) {
		if s == "" {
			return "", extract.ErrNoData
		}
		return s, nil
	}
	headline := extract.Extractor[string]{
		{Name: "open graph", Read: func(doc *extract.Document) (string, error) { return found(doc.Meta("og:title")) }},
		{Name: "heading", Read: func(doc *extract.Document) (string, error) { return found(doc.DOM().Find("h1").Text()) }},
	}

	result, err := headline.Extract(extract.NewDocument([]byte("<h1>Leek soup</h1>"), "", ""))
	fmt.Println(result.Value, "|", result.Strategy, "|", err)
	// Output: Leek soup | heading | <nil>
}
