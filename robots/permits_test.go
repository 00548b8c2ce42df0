package robots_test

import (
	"maps"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/robots"
)

func tagged(lines ...string) robots.Permits {
	return robots.Permits{}.WithPage(token, http.Header{"X-Robots-Tag": lines}, nil)
}

func TestI15_Directives(t *testing.T) {
	for list, want := range map[string]robots.Permits{
		"":                                     {},
		"all, index, follow":                   {},
		"NoIndex":                              {NoIndex: true},
		"index, noindex":                       {NoIndex: true},
		"none":                                 {NoIndex: true, NoFollow: true},
		"noindex nofollow":                     {NoIndex: true, NoFollow: true},
		"nosnippet;noimageindex":               {NoSnippet: true, NoImageIndex: true},
		"noarchive, noai":                      {NoArchive: true, NoAITrain: true},
		"max-image-preview:none":               {},
		"max-image-preview: none, nofollow":    {NoFollow: true},
		"max-snippet:-1, max-video-preview:-1": {},
		"max-snippet:0":                        {NoSnippet: true},
		"max-snippet: 80, max-snippet:50, max-snippet:-1, max-snippet:99": {MaxSnippet: 50},
		"max-snippet:, noindex":                                {NoIndex: true},
		"otherbot: noindex, nofollow":                          {},
		"nofollow, otherbot: noindex":                          {NoFollow: true},
		"otherbot: none, PANTRYBOT: max-snippet:20, nofollow":  {MaxSnippet: 20, NoFollow: true},
		"otherbot: unavailable_after: 2020-01-01":              {},
		"unavailable_after: some day at 15:00, noindex":        {NoIndex: true},
		"unavailable_after: June 25, 2030 at 3:00 pm, noindex": {NoIndex: true},
	} {
		if got := tagged(list); got != want {
			t.Errorf("header %q: got %+v, want %+v", list, got, want)
		}
		if got := (robots.Permits{}).WithPage(token, nil, maps.All(map[string]string{"ROBOTS": list})); got != want {
			t.Errorf("meta tag %q: got %+v, want %+v", list, got, want)
		}
	}
}

func TestI15_UnavailableAfter(t *testing.T) {
	for date, want := range map[string]string{
		"2030-06-25":                                 "2030-06-25T00:00:00Z",
		"2030-06-25T15:00:00+02:00":                  "2030-06-25T13:00:00Z",
		"2030-06-25T15:00:00.000Z":                   "2030-06-25T15:00:00Z",
		"2030-06-25 15:00":                           "2030-06-25T15:00:00Z",
		"25 Jun 2030 15:00:00 PST":                   "2030-06-25T23:00:00Z",
		"Tue, 25 Jun 2030 15:00:00 GMT":              "2030-06-25T15:00:00Z",
		"Tue, 25 Jun 2030 15:00:00 +0100":            "2030-06-25T14:00:00Z",
		"Tuesday, 25-Jun-30 15:00:00 UTC":            "2030-06-25T15:00:00Z",
		"25 june 2030":                               "2030-06-25T00:00:00Z",
		"25 Jun 2030, unavailable_after: 2031-01-01": "2030-06-25T00:00:00Z",
	} {
		p := tagged("unavailable_after: " + date + ", nofollow")
		if got := p.UnavailableAfter.Format(time.RFC3339); got != want || !p.NoFollow {
			t.Errorf("%q: got %s and nofollow = %v, want %s", date, got, p.NoFollow, want)
		}
	}
}

func TestI15_Indexable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		expiring := robots.Permits{UnavailableAfter: time.Now().Add(time.Hour), NoFollow: true, NoAITrain: true}
		if !expiring.Indexable() {
			t.Error("not indexable before its date")
		}
		time.Sleep(time.Hour + time.Second)
		for _, p := range []robots.Permits{expiring, {NoIndex: true}, {NoSearch: true}} {
			if p.Indexable() {
				t.Errorf("%+v is indexable", p)
			}
		}
	})
}

func TestI15_SourcesAddUp(t *testing.T) {
	file := parse("User-agent: *\nContent-Signal: search=no\nAllow: /").Check(mustParse(soup)).Permits
	got := file.WithPage(token,
		http.Header{"X-Robots-Tag": {"otherbot: noindex", "max-snippet:90"}, "Content-Usage": {"train-ai=n;why=1, search=y"}},
		maps.All(map[string]string{"pantrybot": "nofollow", "otherbot": "nosnippet", "description": "none", "robots": "max-snippet:120"}))
	if want := (robots.Permits{NoSearch: true, NoAITrain: true, NoFollow: true, MaxSnippet: 90}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestI15_ASignalAboveAllGroupsIsForEveryBot(t *testing.T) {
	for _, name := range []string{"*", token, "OtherBot"} {
		if !parse("Content-Signal: search=no\nUser-agent: " + name + "\nAllow: /").Check(mustParse(soup)).Permits.NoSearch {
			t.Errorf("it was lost above a group for %s", name)
		}
	}
}

func TestI15_SignalsInRobotsTxt(t *testing.T) {
	rules := parse(`User-agent: *
Content-Signal: search=yes, ai-input = no
Allow: /

User-agent: OtherBot
Content-Signal: search=no
Disallow: /

User-agent: *
Content-Usage: train-ai=n
Content-Usage: /open/ train-ai=y
Content-Usage: /open/*.pdf$ search=y
Content-Usage: /open/*.pdf$ search=n
`)
	for path, want := range map[string]robots.Permits{
		"/soup":       {NoAIInput: true, NoAITrain: true},
		"/open/soup":  {NoAIInput: true},
		"/open/a.pdf": {NoAIInput: true, NoSearch: true},
	} {
		if v := rules.Check(mustParse(path)); !v.Allowed || v.Permits != want {
			t.Errorf("%s: got %+v, want %+v", path, v, want)
		}
	}
}
