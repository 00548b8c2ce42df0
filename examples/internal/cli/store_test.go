package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func TestUnusableStateIsEachURLsOutcomeUntilItIsMended(t *testing.T) {
	for cause, spoil := range map[string]func(dir string) (mend func() error, err error){
		"another process": func(dir string) (func() error, error) {
			other, err := diskstore.Open(dir, diskstore.Config{})
			return func() error { return other.Close() }, err
		},
		"damaged": func(dir string) (func() error, error) {
			path := filepath.Join(dir, "hosts.db")
			return func() error { return os.Remove(path) }, os.WriteFile(path, []byte("noise"), 0o600)
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			const url = "https://soup.example/"
			flags, site, began := NewFlags("TestBot", ""), fetchertest.NewSite().Page("/", "<p>Soup"), time.Now()
			flags.SetOutput(io.Discard)
			flags.State = t.TempDir()
			mend, err := spoil(flags.State)
			if err != nil {
				t.Fatal(err)
			}
			client, closeAll, err := flags.Client(fetcher.Config{Base: site})
			if err != nil {
				t.Fatal(err)
			}
			defer closeAll()

			_, err = client.Get(t.Context(), url)
			if l := NewLine(url, "", err); l.Outcome != "unavailable" || !strings.Contains(l.Message, cause) || time.Since(began) > time.Second || len(site.Log()) > 0 {
				t.Errorf("after %v: %+v\n%v", time.Since(began), l, site.Log())
			}
			if err := mend(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
			if _, err := client.Get(t.Context(), url); err != nil {
				t.Errorf("%s, then mended: %v", cause, err)
			}
		})
	}
}
