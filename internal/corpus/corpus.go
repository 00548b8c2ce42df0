// Package corpus finds the test data that lives outside the repository: real
// pages, real robots.txt files and other projects' test suites.
package corpus

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Variable names the environment variable that holds the corpus folder.
const Variable = "POLITEFETCH_CORPUS"

// Path returns the path of a file or folder in the corpus. Without a corpus
// it skips the test, except in CI, where it fails it.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir := os.Getenv(Variable)
	if dir == "" {
		Missing(tb, "the corpus: set "+Variable+" to its folder")
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}

// Missing skips a test that lacks something it needs, or fails it in CI.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatal("this test needs " + what)
	}
	tb.Skip("this test needs " + what)
}

// A Page is a saved web page.
type Page struct {
	ID, URL string
	Body    []byte
}

// Pages reads the pages that pages.tsv lists in one set of the corpus, such as "recipes".
func Pages(tb testing.TB, set string) []Page {
	tb.Helper()
	var pages []Page
	for line := range strings.Lines(string(read(tb, Path(tb, set, "pages.tsv")))) {
		f := strings.Split(strings.TrimSpace(line), "\t")
		if len(f) != 3 {
			tb.Fatalf("%s/pages.tsv: bad line %q", set, line)
		}
		pages = append(pages, Page{ID: f[0], URL: f[2], Body: read(tb, Path(tb, set, f[1]))})
	}
	return pages
}

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var z *gzip.Reader
		if z, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(z)
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return data
}
