package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestCollyIsPolite(t *testing.T) {
	site := fetchertest.NewSite().Robots("User-agent: *\nDisallow: /private").
		Handle("/", fetchertest.HTML(`<title>Home</title><a href="/private">a</a><a href="/soup">b</a><a href="/soup#top">c</a>
			<a href="mailto:cook@soup.example">d</a><a href="/gone">e</a><a href="/one-too-many">f</a>`, "Set-Cookie", "id=1")).
		Page("/soup", `<title>Soup</title><a href="/too-deep">g</a>`)
	server := site.Serve()
	defer server.Close()

	var out bytes.Buffer
	if err := run(t.Context(), []string{"-allow-private", "-max-pages", "4", server.URL + "/"}, &out); err != nil {
		t.Fatal(err)
	}
	var got []string
	for text := range bytes.Lines(out.Bytes()) {
		var l line
		if err := json.Unmarshal(text, &l); err != nil {
			t.Fatal(err)
		}
		got = append(got, strings.TrimPrefix(l.URL, server.URL)+" "+l.Outcome+" "+l.Title)
	}
	if want := []string{"/ ok Home", "/private disallowed ", "/soup ok Soup", "/gone http_error "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	log := site.Log()
	if !slices.Equal(log.Paths(), []string{"/robots.txt", "/", "/soup", "/gone"}) || log.MinGap() < 900*time.Millisecond {
		t.Errorf("the site saw\n%v", log)
	}
	for _, hit := range log {
		if !strings.Contains(hit.Header.Get("User-Agent"), "PolitefetchColly/1.0") || hit.Header.Get("Cookie") != "" {
			t.Errorf("%s came with %v", hit.URL.Path, hit.Header)
		}
	}
}

func TestABadURLGetsALine(t *testing.T) {
	var out bytes.Buffer
	if err := run(t.Context(), []string{"::"}, &out); err != nil || !strings.Contains(out.String(), `"outcome":"refused"`) {
		t.Errorf("err = %v, output %s", err, &out)
	}
}
