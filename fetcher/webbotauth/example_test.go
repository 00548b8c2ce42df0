package webbotauth_test

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log"
	"net/http"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/webbotauth"
)

// A bot signs its requests, and a site finds out who it is.
func Example() {
	web := fetchertest.NewSite() // stands in for the internet

	_, private, _ := ed25519.GenerateKey(nil) // a real bot reads its key with ParseKey
	signer, err := webbotauth.NewSigner(webbotauth.Config{
		Agent: "https://pantry.example",
		Keys:  []webbotauth.Key{{Private: private}},
	})
	if err != nil {
		log.Fatal(err)
	}
	web.Handle("pantry.example"+webbotauth.DirectoryPath, signer.Directory())

	verifier, err := webbotauth.NewVerifier(webbotauth.VerifierConfig{
		Hosts:     []string{"soup.example"},
		Agents:    []string{"https://pantry.example"},
		Transport: web,
	})
	if err != nil {
		log.Fatal(err)
	}
	web.Handle("soup.example/leek", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		agent, err := verifier.Verify(req)
		if err != nil {
			http.Error(w, "Who are you?", http.StatusForbidden)
			return
		}
		fmt.Fprint(w, "<p>Welcome, ", agent)
	}))

	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Sign:     signer.Sign,
		Base:     web,
	})
	if err != nil {
		log.Fatal(err)
	}
	page, err := client.Get(context.Background(), "https://soup.example/leek")
	if err != nil {
		log.Fatal(err)
	}
	_ = client.Close()
	fmt.Printf("%s\n", page.Body)
	// Output: <p>Welcome, https://pantry.example
}
