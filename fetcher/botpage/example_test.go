package botpage_test

import (
	"fmt"
	"log"
	"net/http"
	"strings"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/botpage"
)

func Example() {
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Policy:   fetcher.OnDemand(),
	})
	if err != nil {
		log.Fatal(err)
	}

	page, err := botpage.New(client, botpage.Config{
		Purpose:  "PantryBot reads one recipe when a person pastes its link into Pantry, to make a grocery list.",
		Operator: "Pantry",
		Contact:  "bot@pantry.example",
		Reads:    []string{"It keeps the title, the ingredients and the link, and not the instructions."},
	})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/bot", page)

	opening, _, _ := strings.Cut(page.Markdown(), "##")
	fmt.Print(opening)
	_ = client.Close()
	// Output:
	// # PantryBot
	//
	// PantryBot reads one recipe when a person pastes its link into Pantry, to make a grocery list.
	//
	// Run by Pantry
	//
	// - **2 seconds** or more between requests to your site
	// - **1 day** at most until it sees a new robots.txt
	// - **15 minutes** of silence after 3 “too many requests” answers in a row
}
