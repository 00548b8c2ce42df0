package cache_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/politefetch/politefetch/cache"
)

func ExampleNewTransport() {
	cached, err := cache.NewTransport(http.DefaultTransport, cache.Config{KeepFor: 30 * time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	defer cached.Close()
	client := &http.Client{Transport: cached}

	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println("the site is asked for", r.URL)
		w.Header().Set("Cache-Control", "no-store")
	}))
	defer site.Close()

	for range 2 {
		resp, err := client.Get(site.URL + "/leek-soup")
		if err != nil {
			log.Print(err)
			break
		}
		resp.Body.Close()
		fmt.Println(resp.Status, "from the cache:", resp.Header.Get("Age") != "")
	}
	// Output:
	// the site is asked for /leek-soup
	// 200 OK from the cache: false
	// 200 OK from the cache: true
}
