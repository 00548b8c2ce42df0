package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestListings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "export.csv")
	if err := os.WriteFile(path, []byte("\ufeffDirectory export\r\nNAME;Website;Address;Zip;Phone;ID\r\n"+
		"The Blue Heron;heron.example;9 Pier Road;4101;207.772.0142;A-17\r\n"+
		"The Blue Heron;heron.example;9 Pier Rd;04101;(207) 772-0199\r\n"+
		"No Site Cafe;;1 Elm St;;;A-19\r\n"+
		"Gone Grill;gone.example;2 Elm St;;\r\n"+
		"App Bistro;app.example;3 Elm St;;\r\n"+
		"The Blue Heron;heron.example;11 Pier Rd;none yet;\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().
			Page("heron.example/", `<title>The Blue Heron</title><p>A seafood restaurant.<p>9 Pier Rd, Portland, ME 04101<p>Call (207) 772-0142<p><a href="/contact">Contact</a>`).
			Page("app.example/", `<div id="root"></div><script src="/app.js"></script>`)
		client, err := fetcher.New(fetcher.Config{Identity: fetcher.Identity{Name: "TestBot", InfoURL: cli.Home}, Policy: fetcher.SiteVisit(), Base: site})
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()

		var mu sync.Mutex
		rows := map[int]line{}
		if err := checkListings(t.Context(), client, path, func(l line) {
			mu.Lock()
			defer mu.Unlock()
			rows[l.Row] = l
		}); err != nil {
			t.Fatal(err)
		}
		for row, want := range map[int]struct {
			outcome, message string
			differences      int
		}{
			3: {"ok", "/contact: the site answered 404", 0},
			4: {"ok", `phone: listed as "+12077720199"`, 1},
			5: {"refused", "No Site Cafe", 0},
			6: {"http_error", "404", 0},
			7: {"no_data", "try -render", 0},
			8: {"ok", `column "Zip" was not compared`, 1},
		} {
			if got := rows[row]; got.Outcome != want.outcome || !strings.Contains(got.Message, want.message) || len(got.Differences) != want.differences {
				t.Errorf("row %d: %+v, want %+v", row, got, want)
			}
		}
		if rows[3].ID != "A-17" || rows[5].ID != "A-19" {
			t.Errorf("the IDs are %q and %q", rows[3].ID, rows[5].ID)
		}
		if v := rows[3].Verdicts; v["postal_code"] != restaurant.Same || v["city"] != restaurant.NotListed {
			t.Errorf("verdicts = %v", v)
		}
		if log := site.Log().Host("heron.example"); len(log) != 3 {
			t.Errorf("two rows of one site were not one visit:\n%v", log)
		}
	})
}

func TestWrongCalls(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing.csv")
	for _, args := range [][]string{{}, {"-listings", missing}, {"-listings", missing, "-"}, {"-browser", "chromium", "-"}} {
		if _, ok := errors.AsType[cli.UsageError](run(t.Context(), args)); !ok {
			t.Errorf("%q is not a wrong call", args)
		}
	}
}
