package main

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestR3_KeepsTitleIngredientsAndLinkOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := ft.NewSite().Handle("/check", ft.BotCheck(403)).Page("/about", "<p>About us").Page("/leek",
			`<link rel=canonical href=/soup><script type="application/ld+json">{"@type":"Recipe","name":"Leek soup","author":"The kitchen",
			"recipeIngredient":["2 leeks","1 l stock"],"recipeInstructions":"Simmer for an hour."}</script>`)
		client, err := fetcher.New(fetcher.Config{Identity: fetcher.Identity{Name: "Bot", InfoURL: "https://bot.example"}, Policy: fetcher.OnDemand(), Base: site})
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		for path, want := range map[string]string{
			"leek": `{"url":"soup.example/leek","final_url":"https://soup.example/leek","outcome":"ok",` +
				`"recipe":{"title":"Leek soup","ingredients":["2 leeks","1 l stock"],"canonical_url":"https://soup.example/soup"}}`,
			"about": `"outcome":"no_data"`,
			"check": `copy the ingredients by hand.","status":403}`,
			"gone":  `"outcome":"http_error"`,
		} {
			if got, _ := json.Marshal(read(t.Context(), client, "soup.example/"+path)); !strings.Contains(string(got), want) {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	})
}
