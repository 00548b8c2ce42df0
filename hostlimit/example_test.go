package hostlimit_test

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

func Example() {
	// A site in memory stands in for http.DefaultTransport.
	site := fetchertest.NewSite().Handle("/*", fetchertest.Status(429, "Retry-After", "600"))

	gate, err := hostlimit.NewTransport(site, hostlimit.Config{Gap: time.Second, MaxWait: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	client := &http.Client{Transport: gate}

	for _, link := range []string{"https://soup.example/leek", "https://www.soup.example/bean"} {
		resp, err := client.Get(link)
		if wait, ok := errors.AsType[*hostlimit.WaitError](err); ok {
			fmt.Println("not sent; come back in", time.Until(wait.RetryAt).Round(time.Minute))
		} else if err == nil {
			fmt.Println(resp.StatusCode)
			resp.Body.Close() // this ends the turn
		}
	}
	// Output:
	// 429
	// not sent; come back in 10m0s
}
