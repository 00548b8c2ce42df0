package diskstore_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

// A second run reads the page, and robots.txt, without asking the site.
func ExampleOpen() {
	dir, err := os.MkdirTemp("", "state")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	site := fetchertest.NewSite().Page("/leek", "<title>Leek soup</title>")

	run := func() error {
		store, err := diskstore.Open(dir, diskstore.Config{})
		if err != nil {
			return err
		}
		defer store.Close()
		client, err := fetcher.New(fetcher.Config{
			Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
			Policy:   fetcher.Policy{Gap: 10 * time.Millisecond, KeepFor: time.Hour},
			Store:    store,
			Base:     site,
		})
		if err != nil {
			return err
		}
		defer client.Close()
		_, err = client.Get(context.Background(), "https://soup.example/leek")
		return err
	}
	fmt.Println(run(), run(), site.Log().Paths())
	// Output: <nil> <nil> [/robots.txt /leek]
}
