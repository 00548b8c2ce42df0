package main

import (
	"strings"
	"testing"

	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestExplain(t *testing.T) {
	server := ft.NewSite().Robots("User-agent: *\nDisallow: /private\x1b[2J\nDisallow: /drafts").
		Handle("/old", ft.Redirect("/drafts/1")).
		Handle("/leek", ft.HTML("<p>Soup", "X-Robots-Tag", "noai")).Serve()
	t.Cleanup(server.Close)
	for path, wants := range map[string][]string{
		"/leek":           {"/robots.txt: 200", "/leek: 200", "for the site's turn", "status 200, 7 bytes", "no AI training", "one request in 1s"},
		"/old":            {"/old: 302", `/drafts/1: line 3, "Disallow: /drafts"`, "Not read (disallowed)", "in a browser"},
		"/private%1B[2J/": {"line 2"},
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			if err := run(t.Context(), []string{server.URL + path, "-allow-private", "-policy", "sitevisit"}, &out); err != nil {
				t.Fatal(err)
			}
			for _, want := range wants {
				if !strings.Contains(out.String(), want) || strings.Contains(out.String(), "\x1b") {
					t.Errorf("want %q, and no control code, in\n%s", want, &out)
				}
			}
		})
	}
}
