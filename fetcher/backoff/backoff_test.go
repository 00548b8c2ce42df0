package backoff_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/backoff"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func Example() {
	// A site in memory stands in for http.DefaultTransport.
	site := ft.NewSite().Handle("/leek", ft.InTurn(ft.Status(503), ft.Recipe("Leek soup")))

	retrying, err := backoff.NewTransport(site, backoff.Config{Base: 10 * time.Millisecond})
	if err != nil {
		log.Fatal(err)
	}
	resp, err := (&http.Client{Transport: retrying}).Get("https://soup.example/leek")
	if err != nil {
		log.Fatal(err)
	}
	defer resp.Body.Close()
	fmt.Println(resp.StatusCode, "after", len(site.Log()), "requests")
	// Output: 200 after 2 requests
}

func send(ctx context.Context, t *testing.T, site *ft.Site, cfg backoff.Config, method string) (status int, body string, err error) {
	t.Helper()
	rt, err := backoff.NewTransport(site, cfg)
	if err != nil {
		t.Fatal(err)
	}
	req, _ := http.NewRequestWithContext(ctx, method, "https://soup.example/", nil)
	resp, err := rt.RoundTrip(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data), err
}

func TestWhatIsRetriedAndWhen(t *testing.T) {
	const sec = time.Second
	fine, huge := ft.HTML("fine"), strings.Repeat("x", 2<<20)
	busy := func(wait string) http.Handler { return ft.Respond(429, "busy", "Retry-After", wait) }
	for name, c := range map[string]struct {
		answer      http.Handler
		cfg         backoff.Config
		method      string
		body        string // empty for an error
		tries       int
		least, most time.Duration
	}{
		"named wait":     {answer: ft.InTurn(busy("7"), fine), body: "fine", tries: 2, least: 7 * sec, most: 7 * sec},
		"own backoff":    {answer: ft.Respond(503, "busy"), body: "busy", tries: 3, least: 6 * sec, most: 9 * sec},
		"more retries":   {answer: busy("1"), cfg: backoff.Config{Retries: 4}, body: "busy", tries: 5, least: 4 * sec, most: 4 * sec},
		"no retries":     {answer: busy("1"), cfg: backoff.Config{Retries: -1}, body: "busy", tries: 1},
		"past MaxWait":   {answer: busy("61"), body: "busy", tries: 1},
		"past deadline":  {answer: busy("45"), body: "busy", tries: 1},
		"POST":           {answer: busy("1"), method: "POST", body: "busy", tries: 1},
		"500":            {answer: ft.Respond(500, "broken"), body: "broken", tries: 1},
		"huge busy body": {answer: ft.Respond(503, huge), body: huge, tries: 1},
		"one hang-up":    {answer: ft.InTurn(ft.HangUp(), fine), body: "fine", tries: 2, least: 2 * sec, most: 3 * sec},
		"all hang-ups":   {answer: ft.HangUp(), tries: 3, least: 6 * sec, most: 9 * sec},
		"POST hang-up":   {answer: ft.HangUp(), method: "POST", tries: 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				patience := time.Hour
				if name == "past deadline" {
					patience = 40 * sec
				}
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				site, began := ft.NewSite().Handle("/", c.answer), time.Now()
				_, body, err := send(ctx, t, site, c.cfg, c.method)
				if took := time.Since(began); body != c.body || (err != nil) != (c.body == "") || len(site.Log()) != c.tries || took < c.least || took > c.most {
					t.Errorf("body %.20q, err %v, %d tries in %v", body, err, len(site.Log()), took)
				}
			})
		})
	}
}

func TestPausesAreJittered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seen := map[time.Duration]bool{}
		for range 10 {
			site := ft.NewSite().Handle("/", ft.InTurn(ft.Status(429), ft.Status(200)))
			if status, _, err := send(t.Context(), t, site, backoff.Config{}, ""); status != 200 {
				t.Fatal(status, err)
			}
			seen[site.Log().Arrivals()[1]] = true
		}
		if len(seen) < 5 {
			t.Errorf("pauses: %v", seen)
		}
	})
}

func TestPauseCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		began := time.Now()
		_, _, err := send(ctx, t, ft.NewSite().Handle("/", ft.Status(429, "Retry-After", "50")), backoff.Config{}, "")
		if !errors.Is(err, context.Canceled) || time.Since(began) != time.Second {
			t.Errorf("after %v: %v", time.Since(began), err)
		}
	})
}
