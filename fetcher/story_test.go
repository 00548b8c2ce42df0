package fetcher_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/robots"
)

func TestHopsAndEventsTellTheStory(t *testing.T) {
	var events []string
	cfg := fetcher.Config{Policy: fetcher.OnDemand(), OnEvent: func(_ context.Context, e fetcher.Event) {
		events = append(events, strings.TrimSpace(fmt.Sprintln(e.Type, strings.TrimPrefix(e.URL, "https://soup.example"), e.Status, e.Queued)))
	}}
	inWorldWith(t, cfg, func(w world) {
		w.Robots("User-agent: *\nAllow: /leek\nAllow: /bean\nDisallow: /")
		w.Handle("/leek", ft.Redirect("/bean")).Handle("/bean", ft.InTurn(ft.Status(503, "Retry-After", "5"), ft.Recipe("Bean stew")))
		want := []fetcher.Hop{
			{URL: soup, Status: 302, Robots: robots.Verdict{Allowed: true, Line: 2, Text: "Allow: /leek"}, Cache: "miss", Attempts: 1, Queued: 2 * time.Second},
			{URL: stew, Status: 200, Robots: robots.Verdict{Allowed: true, Line: 3, Text: "Allow: /bean"}, Cache: "miss", Attempts: 2, Queued: 7 * time.Second},
		}
		if got := w.reads(soup).Hops; !slices.Equal(got, want) {
			w.Errorf("hops\n%+v, want\n%+v", got, want)
		}
		wantEvents := []string{
			"request /robots.txt 200 0s",
			"robots /leek 0 0s", "request /leek 302 2s", "cache /leek 0 0s",
			"robots /bean 0 0s", "request /bean 503 2s", "request /bean 200 5s", "cache /bean 0 0s",
			"fetch /bean 200 9s",
		}
		if !slices.Equal(events, wantEvents) {
			w.Errorf("events\n%q, want\n%q", events, wantEvents)
		}

		if hop := w.reads(stew).Hops[0]; hop.Cache != "hit" || hop.Attempts != 0 || hop.Queued != 0 {
			w.Errorf("from the cache: %+v", hop)
		}
		if hops := w.fails("soup.example/corn", fetcher.ErrDisallowed).Hops; len(hops) != 1 || hops[0].Robots != (robots.Verdict{Line: 4, Text: "Disallow: /"}) {
			w.Errorf("disallowed: %+v", hops)
		}
	})
}

func TestNoSecretReachesALogOrAMessage(t *testing.T) {
	var log bytes.Buffer
	cfg := fetcher.Config{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	inWorldWith(t, cfg, func(w world) {
		w.Robots("User-agent: *\nDisallow: /private").Handle("/cut", ft.Cut("<p>")).Handle("/gone", ft.Status(410)).Handle("/dead", ft.HangUp())
		w.Handle("/go", ft.Redirect("https://me:hunter2@tart.example/private?key=hunter2")).Handle("/odd", ft.Redirect("app://x?key=hunter2"))
		for _, link := range []string{
			"https://me:hunter2@soup.example/leek", "soup.example/private", "soup.example/cut", "soup.example/gone", "soup.example/dead",
			"soup.example/go", "soup.example/odd", "ftp://me:hunter2@soup.example/", "https://me:hunter2@soup example/", "me:hunter2@soup.example/",
			"https://me:hunter2/x@soup.example/",
		} {
			_, err := w.client.Fetch(w.Context(), fetcher.Request{URL: link + "?key=hunter2#hunter2", Header: http.Header{"Authorization": {"hunter2"}}})
			fmt.Fprintln(&log, err)
		}
		if text := log.String(); strings.Contains(text, "hunter2") || !strings.Contains(text, "url=https://soup.example/leek") || !strings.Contains(text, "kind=http_error") {
			w.Errorf("log:\n%s", text)
		}
	})
}

func TestHostsShowsWhoIsOwedWhat(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/plum", ft.Status(503, "Retry-After", "600"))
		w.fails(tart, fetcher.ErrRateLimited)
		w.reads(soup)
		waiting := w.start(w.Context(), fetcher.Request{URL: stew})
		hosts, err := w.client.Hosts(w.Context())
		if err != nil || len(hosts) != 2 {
			w.Fatalf("Hosts() = %+v, %v", hosts, err)
		}
		if h := hosts[0]; h.Host != "soup.example" || h.Waiting != 1 || time.Until(h.NextTurn) != 4*time.Second {
			w.Errorf("%+v", h)
		}
		if h := hosts[1]; h.Host != "tart.example" || time.Until(h.HeldUntil) != 598*time.Second || !h.NextTurn.Equal(h.HeldUntil) {
			w.Errorf("%+v", h)
		}
		if err := waiting(); err != nil {
			w.Fatal(err)
		}
		time.Sleep(11 * time.Minute)
		if hosts, _ := w.client.Hosts(w.Context()); len(hosts) > 0 {
			w.Errorf("idle hosts are still held: %+v", hosts)
		}
	})
}
