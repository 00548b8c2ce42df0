package crawl_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

// soupBlog returns a client whose network is one small blog.
func soupBlog() *fetcher.Client {
	site := fetchertest.NewSite().
		Page("/", `<a href="/tag/leeks/">Leeks</a> <a href="/recipes/leek-soup">Leek soup</a> <a href="/category/stews/">Stews</a>`).
		Page("/category/stews/", `<a href="/recipes/bean-stew">Bean stew</a>`).
		Handle("/recipes/leek-soup", fetchertest.Recipe("Leek soup")).
		Handle("/recipes/bean-stew", fetchertest.Recipe("Bean stew")).
		Handle("/feed", fetchertest.File("application/rss+xml", `<rss><channel><item><link>/recipes/bean-stew</link></item>
			<item><link>/news/we-moved</link></item></channel></rss>`)).
		Page("/news/we-moved", "We have moved.")
	policy := fetcher.Indexing()
	policy.Gap = time.Millisecond // only because this site is our own
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"}, Policy: policy, Base: site,
	})
	if err != nil {
		log.Fatal(err)
	}
	return client
}

func ExampleIndex_Discover() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()

	index := crawl.Index{Fetcher: client, Hosts: []string{"soup.example"}, MaxPages: 100}
	for r, err := range index.Discover(ctx, slices.Values([]string{"https://soup.example/"})) {
		if err != nil {
			log.Print(err) // one page failed, or a cap was reached: the rest goes on
			continue
		}
		fmt.Println(r.Recipe.Title, r.URL)
	}
	// Output:
	// Leek soup https://soup.example/recipes/leek-soup
	// Bean stew https://soup.example/recipes/bean-stew
}

func ExampleIndex_Refresh() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()
	index := crawl.Index{Fetcher: client}
	due := []crawl.Entry{{URL: "https://soup.example/recipes/leek-soup"}, {URL: "https://soup.example/recipes/plum-tart"}}

	for r, err := range index.Refresh(ctx, slices.Values(due)) {
		fmt.Println(r.State, err)
	}
	// Output:
	// found <nil>
	// gone https://soup.example/recipes/plum-tart: the site answered 404 Not Found
}

func ExampleIndex_Feed() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()
	index := crawl.Index{Fetcher: client, Hosts: []string{"soup.example"}}

	for r, err := range index.Feed(ctx, slices.Values([]string{"https://soup.example/feed"}), feed.Links) {
		if err == nil {
			fmt.Println(r.Recipe.Title)
		}
	}
	// Output: Bean stew
}

func ExampleIndex_Continue() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()
	index := crawl.Index{Fetcher: client, Hosts: []string{"soup.example"}}

	// A job reads one recipe, and returns what the next job needs, in this process or another.
	job := func(saved []byte) (next []byte, err error) {
		frontier := crawl.NewFrontier("https://soup.example/")
		if saved != nil {
			if err := frontier.UnmarshalBinary(saved); err != nil {
				return nil, err
			}
		}
		for r, err := range index.Continue(ctx, frontier) {
			if err == nil {
				fmt.Println(r.Recipe.Title)
				break
			}
		}
		if frontier.Left() == 0 {
			return nil, nil
		}
		return frontier.MarshalBinary()
	}

	saved, err := job(nil)
	for err == nil && saved != nil {
		fmt.Println("paused")
		saved, err = job(saved)
	}
	if err != nil {
		log.Print(err)
	}
	// Output:
	// Leek soup
	// paused
	// Bean stew
}

func ExampleWalk() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()

	walk := crawl.Walk{Fetcher: client, MaxPages: 10, Follow: func(step crawl.Step) (links []crawl.Link) {
		for _, a := range step.Page.Document().Links() {
			if strings.Contains(a.URL, "stew") {
				links = append(links, crawl.Link{URL: a.URL})
			}
		}
		return links
	}}
	for step, err := range walk.Steps(ctx, crawl.NewFrontier("https://soup.example/")) {
		fmt.Println(step.Depth, step.URL, err)
	}
	// Output:
	// 0 https://soup.example/ <nil>
	// 1 https://soup.example/category/stews/ <nil>
	// 2 https://soup.example/recipes/bean-stew <nil>
}
