package cache_test

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/body"
)

// BenchmarkRoundTrip times the layer alone: the origin allocates nothing but its response.
func BenchmarkRoundTrip(b *testing.B) {
	h := header("Content-Type", "text/html; charset=utf-8", "Date", time.Now().UTC().Format(http.TimeFormat),
		"Cache-Control", "public, max-age=600", "Etag", `"5d8c72a5edda8"`, "Vary", "Accept-Encoding", "Server", "nginx",
		"Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT", "Strict-Transport-Security", "max-age=31536000")
	for _, size := range []int{2 << 10, 400 << 10} {
		for _, path := range []string{"hit", "miss", "miss-cancellable"} {
			b.Run(fmt.Sprintf("%s/%dKB", path, size>>10), func(b *testing.B) {
				data := make([]byte, size, size+1024) // shared, which is safe as no miss is read again
				rt := newTransport(b, roundTripFunc(func(*http.Request) (*http.Response, error) {
					return &http.Response{StatusCode: http.StatusOK, Status: "200 OK", Proto: "HTTP/1.1", Header: h, Body: body.New(data)}, nil
				}), cache.Config{KeepFor: time.Hour, Forget: true})
				ctx := context.Background()
				if path == "miss-cancellable" {
					ctx = b.Context()
				}
				req := request(ctx, http.MethodGet, page, "User-Agent", "PantryBot/1.0 (+https://pantry.example/bot)", "Accept", "text/html")
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if path != "hit" {
						req.URL.RawQuery = strconv.Itoa(i)
					}
					if _, err := rt.RoundTrip(req); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
