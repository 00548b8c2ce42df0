package robots_test

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"net/http"
	"net/url"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/robots"
)

func ExampleNewTransport() {
	site := fetchertest.NewSite().Robots("User-agent: *\nDisallow: /drafts/") // or http.DefaultTransport

	rt, err := robots.NewTransport(site, robots.Config{Token: "PantryBot"})
	if err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: rt}

	_, err = client.Get("https://soup.example/drafts/leek")
	if refusal, ok := errors.AsType[*robots.DisallowedError](err); ok {
		fmt.Println("line", refusal.Verdict.Line, refusal.Verdict.Text)
	}
	fmt.Println(site.Log().Paths())
	// Output:
	// line 2 Disallow: /drafts/
	// [/robots.txt]
}

func ExampleParse() {
	rules := robots.Parse([]byte(`User-agent: *
Crawl-delay: 5
Content-Signal: search=yes, ai-train=no
Disallow: /drafts/
Allow: /drafts/*.html$
`), "PantryBot")

	fmt.Println(rules.Allows("/drafts/leek"), rules.CrawlDelay())
	v := rules.Check(&url.URL{Path: "/drafts/leek.html"})
	fmt.Println(v.Allowed, v.Line, v.Text, v.Permits.NoAITrain)
	// Output:
	// false 5s
	// true 5 Allow: /drafts/*.html$ true
}

func ExamplePermits_WithPage() {
	header := http.Header{"X-Robots-Tag": {"otherbot: noindex", "max-snippet:50"}}
	meta := maps.All(map[string]string{"robots": "nofollow"})

	p := robots.Permits{}.WithPage("PantryBot", header, meta)
	fmt.Println(p.Indexable(), p.NoFollow, p.MaxSnippet)
	// Output: true true 50
}
