package fetchertest_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func get(ctx context.Context, rt http.RoundTripper, url string) (status int, body string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, "", err
	}
	resp, err := rt.RoundTrip(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data), err
}

func TestMemoryAndSocketAgree(t *testing.T) {
	big := strings.Repeat("x", 3<<20)
	for _, tc := range []struct {
		name   string
		h      http.Handler
		status int
		body   string
		fails  bool
	}{
		{"page", ft.HTML("hello"), 200, "hello", false},
		{"large", ft.HTML(big), 200, big, false},
		{"silent", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), 200, "", false},
		{"not modified", ft.Status(304), 304, "", false},
		{"redirect", ft.Redirect("/b"), 302, "Found", false},
		{"hang up", ft.HangUp(), 0, "", true},
		{"cut", ft.Cut("hel"), 200, "hel", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			site := ft.NewSite().Handle("/a", tc.h)
			server := site.Serve()
			defer server.Close()
			for i, rt := range []http.RoundTripper{site, server.Client().Transport} {
				status, body, err := get(t.Context(), rt, server.URL+"/a?q=1")
				if status != tc.status || body != tc.body || (err != nil) != tc.fails {
					t.Errorf("%T: status %d, %d bytes, error %v", rt, status, len(body), err)
				}
				if hit := site.Log()[i]; hit.Status != tc.status || hit.URL.String() != server.URL+"/a?q=1" {
					t.Errorf("%T: logged %v with status %d", rt, hit.URL, hit.Status)
				}
			}
		})
	}
}

func TestRoutes(t *testing.T) {
	site := ft.NewSite().Page("/*", "any").Page("/r/*", "folder").Page("/r/soup", "soup").Page("B.example/*", "b")
	for url, want := range map[string]string{
		"http://a.example":            "any",
		"http://a.example/r/":         "folder",
		"http://a.example/r/soup?x=1": "soup",
		"http://b.EXAMPLE:81/r/soup":  "b",
		"http://b.example/robots.txt": "404 page not found\n",
	} {
		if _, got, err := get(t.Context(), site, url); got != want {
			t.Errorf("%s: %q, %v; want %q", url, got, err, want)
		}
	}
}

func TestLogUnderFakeTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := ft.NewSite().Handle("/*", ft.Slow(time.Second, ft.HTML("ok")))
		visit := func(url string) {
			if _, _, err := get(t.Context(), site, url); err != nil {
				t.Error(err)
			}
		}
		visit("http://a.example/1")
		visit("http://b.example/2")
		time.Sleep(time.Minute)
		visit("http://www.a.example/3")
		log := site.Log()
		if want := []time.Duration{0, time.Second, 62 * time.Second}; !slices.Equal(log.Arrivals(), want) ||
			log.MinGap() != 61*time.Second || !slices.Equal(log.Host("b.example").Paths(), []string{"/2"}) {
			t.Errorf("shortest gap %v in\n%v", log.MinGap(), log)
		}

		var wg sync.WaitGroup
		wg.Go(func() { visit("http://a.example/4") })
		wg.Go(func() { visit("http://a.example/4") })
		wg.Wait()
		if !site.Log().Path("/4").Overlap() {
			t.Errorf("no overlap in\n%v", site.Log())
		}
	})
}

func TestLeavingEndsTheHandler(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := ft.NewSite().Handle("/slow", ft.Slow(time.Hour, ft.HTML("late")))
		site.Handle("/endless", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 4096))
			}
		}))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, _, err := get(ctx, site, "http://a.example/slow"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("err = %v, want the deadline", err)
		}
		resp, err := (&http.Client{Transport: site}).Get("http://a.example/endless")
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
		synctest.Wait()
		for _, hit := range site.Log() {
			if hit.End.IsZero() {
				t.Errorf("%v is still being served", hit.URL)
			}
		}
	})
}
