// Command recipereader turns recipe links into grocery lists, under the OnDemand policy.
//
//	recipereader [flags] URL...
//
// It prints one JSON object for each URL, with the title, the ingredients and
// the link. It keeps no instructions.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
)

func main() { cli.Main("recipereader", run) }

func run(ctx context.Context, args []string) error {
	flags := cli.NewFlags("PolitefetchReader", "recipereader [flags] URL...   (the URL - reads standard input)")
	urls, err := flags.Parse(args)
	if err != nil {
		return err
	}
	client, closeClient, err := flags.Client(fetcher.Config{Policy: fetcher.OnDemand()})
	if err != nil {
		return err
	}
	defer closeClient()

	out := cli.NewPrinter[line](os.Stdout)
	err = cli.Each(ctx, urls, func(url string) { out.Print(read(ctx, client, url)) })
	return cmp.Or(err, out.Err())
}

type line struct {
	cli.Line
	Recipe *groceries `json:"recipe,omitempty"`
}

// groceries is all that this bot keeps of a recipe.
type groceries struct {
	Title        string   `json:"title,omitempty"`
	Ingredients  []string `json:"ingredients,omitempty"`
	CanonicalURL string   `json:"canonical_url,omitempty"`
}

func read(ctx context.Context, client *fetcher.Client, url string) line {
	page, err := client.Get(ctx, url)
	if err != nil {
		l := cli.NewLine(url, "", err)
		if errors.Is(err, fetcher.ErrBlocked) {
			l.Message += ". Open the link in a browser and copy the ingredients by hand."
		}
		return line{Line: l}
	}
	r, err := recipe.Extract(page.Document())
	l := line{Line: cli.NewLine(url, page.URL, err)}
	if err == nil {
		l.Recipe = &groceries{Title: r.Title, Ingredients: r.Ingredients, CanonicalURL: r.CanonicalURL}
	}
	return l
}
