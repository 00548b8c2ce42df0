package render_test

import (
	"context"
	"fmt"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
)

// A page that shows its content as it comes starts no browser, so this example needs none.
func Example() {
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "ListingBot", InfoURL: "https://listings.example/bot"},
		Policy:   fetcher.SiteVisit(),
		Base:     fetchertest.NewSite().Page("/", `<title>The Blue Heron</title><p>9 Pier Rd, Portland, ME 04101`),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer client.Close()

	renderer, err := render.New(client, render.Config{Trackers: []string{"*.stats.example"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer renderer.Close()

	page, err := renderer.Fetch(context.Background(), fetcher.Request{URL: "https://heron.example/"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(page.Document().Title(), "rendered:", page.Rendered, "incomplete:", page.Incomplete)
	// Output: The Blue Heron rendered: false incomplete: <nil>
}

// A Renderer takes the client's place in a visit. This example needs Chromium and the network.
func Example_visit() {
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "ListingBot", InfoURL: "https://listings.example/bot"},
		Policy:   fetcher.SiteVisit(),
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer client.Close()

	renderer, err := render.New(client, render.Config{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer renderer.Close()

	v, err := crawl.Visit(context.Background(), renderer, "heron.example")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(v.Restaurant.Name, "rendered:", v.Steps[0].Page.Rendered, "problems:", v.Problems())
}

func ExampleNeedsJavaScript() {
	for _, html := range []string{
		`<div id="root"></div><script src="/app.js"></script>`,
		`<div id="root">9 Pier Rd, Portland, ME 04101</div><script src="/app.js"></script>`,
	} {
		fmt.Println(render.NeedsJavaScript(extract.NewDocument([]byte(html), "text/html", "https://heron.example/")))
	}
	// Output:
	// true
	// false
}
