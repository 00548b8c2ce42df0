package fetcher_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

// exampleClient returns a client that talks to site in place of the network, at a quick pace.
func exampleClient(site *fetchertest.Site) *fetcher.Client {
	policy := fetcher.OnDemand()
	policy.Gap = time.Millisecond
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Policy:   policy,
		Base:     site,
	})
	if err != nil {
		log.Fatal(err)
	}
	return client
}

func Example() {
	site := fetchertest.NewSite().Handle("/leek", fetchertest.Recipe("Leek soup", "2 leeks", "1 l stock"))
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", Version: "1.0", InfoURL: "https://pantry.example/bot"},
		Policy:   fetcher.OnDemand(),
		Base:     site, // leave this out to use the network
	})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	page, err := client.Get(context.Background(), " Soup.example/leek?utm_source=chat ")
	if err != nil {
		fmt.Println(err)
		return
	}
	r, err := recipe.Extract(page.Document())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s: %q\n", r.Title, r.Ingredients)
	fmt.Println("the site saw", site.Log().Paths())
	// Output:
	// Leek soup: ["2 leeks" "1 l stock"]
	// the site saw [/robots.txt /leek]
}

func ExampleError() {
	client := exampleClient(fetchertest.NewSite().
		Handle("/guarded", fetchertest.BotCheck(403)).
		Handle("/busy", fetchertest.Status(429, "Retry-After", "3600")))
	defer client.Close()
	ctx := context.Background()

	for _, link := range []string{"soup.example/guarded", "soup.example/gone", "soup.example/busy"} {
		_, err := client.Get(ctx, link)
		failure, _ := errors.AsType[*fetcher.Error](err)
		switch {
		case err == nil:
		case errors.Is(err, fetcher.ErrBlocked):
			fmt.Println("please copy the ingredients by hand")
		case errors.Is(err, fetcher.ErrRateLimited):
			fmt.Println("try again in", time.Until(failure.RetryAt).Round(time.Minute))
		default:
			fmt.Println(err)
		}
	}
	// Output:
	// please copy the ingredients by hand
	// https://soup.example/gone: the site answered 404 Not Found
	// try again in 1h0m0s
}

func ExampleHop() {
	client := exampleClient(fetchertest.NewSite().Robots("User-agent: *\nDisallow: /drafts/").
		Handle("/leek", fetchertest.Redirect("/drafts/leek")))
	defer client.Close()

	_, err := client.Get(context.Background(), "https://soup.example/leek")
	if failure, ok := errors.AsType[*fetcher.Error](err); ok {
		for _, hop := range failure.Hops {
			fmt.Printf("%s: %d sent, status %d, robots.txt line %d\n", hop.URL, hop.Attempts, hop.Status, hop.Robots.Line)
		}
	}
	// Output:
	// https://soup.example/leek: 1 sent, status 302, robots.txt line 0
	// https://soup.example/drafts/leek: 0 sent, status 0, robots.txt line 2
}

func ExampleClient_Transport() {
	client := exampleClient(fetchertest.NewSite().Robots("User-agent: PantryBot\nDisallow: /drafts/"))
	defer client.Close()

	hc := &http.Client{Transport: client.Transport()}
	_, err := hc.Get("https://soup.example/drafts/leek")
	fmt.Println(errors.Is(err, fetcher.ErrDisallowed))
	// Output: true
}

func ExampleClient_SetHost() {
	client := exampleClient(fetchertest.NewSite())
	defer client.Close()
	ctx := context.Background()

	if err := client.SetHost(ctx, "soup.example", hostlimit.Setting{Off: true}); err != nil {
		fmt.Println(err)
		return
	}
	_, err := client.Get(ctx, "https://www.soup.example/leek")
	fmt.Println(err)
	// Output: https://www.soup.example/leek: soup.example is switched off by the operator
}

func ExamplePage_Permits() {
	client := exampleClient(fetchertest.NewSite().Robots("User-agent: *\nContent-Signal: search=yes, ai-train=no").
		Page("/leek", `<meta name="robots" content="max-snippet:80"><p>Leek soup`))
	defer client.Close()

	page, err := client.Get(context.Background(), "https://soup.example/leek")
	if err != nil {
		fmt.Println(err)
		return
	}
	permits := page.Permits()
	fmt.Println(permits.Indexable(), permits.MaxSnippet, permits.NoAITrain)
	// Output: true 80 true
}

func ExampleClient_Fetch() {
	client := exampleClient(fetchertest.NewSite().
		Handle("/feed", fetchertest.Respond(200, "<rss/>", "Content-Type", "application/rss+xml", "ETag", `"v1"`)))
	defer client.Close()

	req := fetcher.Request{URL: "https://soup.example/feed", Types: []string{"application/rss+xml"}, Batch: true}
	for range 2 {
		page, err := client.Fetch(context.Background(), req)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(page.Status, len(page.Body))
		req.ETag = page.Header.Get("ETag") // next time, only if it has changed
	}
	// Output:
	// 200 6
	// 304 0
}

func ExampleEvent() {
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Base:     fetchertest.NewSite().Robots("User-agent: *\nDisallow: /drafts/"),
		OnEvent:  func(_ context.Context, e fetcher.Event) { fmt.Println(e.Type, e.URL, e.Status) },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	_, _ = client.Get(context.Background(), "https://soup.example/drafts/leek?token=secret")
	// Output:
	// request https://soup.example/robots.txt 200
	// robots https://soup.example/drafts/leek 0
	// fetch https://soup.example/drafts/leek 0
}
