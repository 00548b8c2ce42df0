package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestAPlainClientIsPolite(t *testing.T) {
	site := fetchertest.NewSite().Robots("User-agent: *\nDisallow: /private").
		Handle("/menu", fetchertest.Redirect("/menu.csv")).Handle("/menu.csv", fetchertest.File("text/csv", "soup,4"))
	server := site.Serve()
	defer server.Close()

	var out bytes.Buffer
	args := []string{"-allow-private", server.URL + "/menu", server.URL + "/private", server.URL + "/gone", ":"}
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for text := range bytes.Lines(out.Bytes()) {
		var l line
		if err := json.Unmarshal(text, &l); err != nil {
			t.Fatal(err)
		}
		got[strings.TrimPrefix(l.URL, server.URL)] = l.Outcome
		if l.Outcome == "ok" && (l.Type != "text/csv" || l.Bytes != 6 || l.FinalURL != server.URL+"/menu.csv") {
			t.Errorf("got %s", text)
		}
	}
	if want := map[string]string{"/menu": "ok", "/private": "disallowed", "/gone": "http_error", ":": "refused"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	log := site.Log()
	if len(log) != 4 || log[0].URL.Path != "/robots.txt" || log.MinGap() < 900*time.Millisecond || !strings.Contains(log[3].Header.Get("User-Agent"), "PolitefetchClient/1.0") {
		t.Errorf("the site saw\n%v", log)
	}
}
