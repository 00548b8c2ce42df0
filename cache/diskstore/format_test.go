package diskstore_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

var newFixture = flag.String("fixture", "", "write a store in the present format to this new `folder`")

// Both ends of these tests run in fake time, which always starts at the same moment, so a fixture never expires.

func newClient(t *testing.T, dir string, site *fetchertest.Site) (*fetcher.Client, func() error) {
	store := open(t, dir, 0)
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Policy:   fetcher.OnDemand(), Store: store, Base: site,
	})
	must(t, err)
	return client, func() error { return errors.Join(client.Close(), store.Close()) }
}

// writeState leaves one of each kind of thing in dir.
func writeState(t *testing.T, dir string) {
	synctest.Test(t, func(t *testing.T) {
		client, closeAll := newClient(t, dir, fetchertest.NewSite().
			Robots("User-agent: *\nCrawl-delay: 7\nDisallow: /drafts\n").
			Handle("soup.example/leek", fetchertest.HTML("<title>Leek soup</title>", "Vary", "Accept", "Etag", `"1"`)).
			Handle("busy.example/*", fetchertest.Status(429, "Retry-After", "1")))
		_, err := client.Get(t.Context(), "https://soup.example/leek")
		must(t, err)
		if _, err := client.Get(t.Context(), "https://busy.example/"); !errors.Is(err, fetcher.ErrRateLimited) {
			t.Fatal(err)
		}
		must(t, client.SetHost(t.Context(), "off.example", hostlimit.Setting{Off: true}))
		must(t, closeAll())
	})
}

func checkState(t *testing.T, dir string) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(5 * time.Minute)
		site := fetchertest.NewSite()
		client, closeAll := newClient(t, dir, site)
		page, err := client.Get(t.Context(), "https://soup.example/leek")
		if err != nil || string(page.Body) != "<title>Leek soup</title>" || page.Header.Get("Etag") != `"1"` {
			t.Errorf("the page is %+v, %v", page, err)
		}
		for url, want := range map[string]error{
			"https://soup.example/drafts": fetcher.ErrDisallowed,
			"https://busy.example/":       fetcher.ErrRateLimited,
			"https://off.example/":        fetcher.ErrRefused,
		} {
			if _, err := client.Get(t.Context(), url); !errors.Is(err, want) {
				t.Errorf("%s: err = %v, want %v", url, err, want)
			}
		}
		if host, err := client.Host(t.Context(), "soup.example"); host.Gap != 7*time.Second || !host.HeldUntil.IsZero() {
			t.Errorf("the host is %+v, %v", host, err)
		}
		if log := site.Log(); len(log) > 0 {
			t.Errorf("the sites saw\n%v", log)
		}
		must(t, closeAll())
	})
}

func TestPromisesOutliveARestart(t *testing.T) {
	dir := t.TempDir()
	writeState(t, dir)
	checkState(t, dir)
	if *newFixture != "" {
		must(t, os.Mkdir(*newFixture, 0o700))
		writeState(t, *newFixture)
	}
}

// The fixture is never written again. A new format gets a folder of its own beside it.
func TestFormat1StillOpens(t *testing.T) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		t.Skip("bbolt files are in the byte order of the machine that wrote them")
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	checkState(t, dir)
}
