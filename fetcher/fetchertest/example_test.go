package fetchertest_test

import (
	"fmt"
	"log"
	"net/http"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func Example() {
	site := fetchertest.NewSite().
		Handle("/old", fetchertest.Redirect("/soup")).
		Handle("/soup", fetchertest.InTurn(fetchertest.Status(503), fetchertest.Recipe("Leek soup")))

	client := &http.Client{Transport: site} // in memory; site.Serve() gives a real server
	for range 2 {
		resp, err := client.Get("https://soup.example/old")
		if err != nil {
			log.Fatal(err)
		}
		resp.Body.Close()
	}

	for _, hit := range site.Log() {
		fmt.Println(hit.URL, hit.Status)
	}
	fmt.Println("overlap:", site.Log().Overlap())
	// Output:
	// https://soup.example/old 302
	// https://soup.example/soup 503
	// https://soup.example/old 302
	// https://soup.example/soup 200
	// overlap: false
}
