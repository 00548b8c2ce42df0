package robots_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"os"
	"regexp"
	"testing"

	"github.com/jimsmart/grobotstxt"

	"github.com/politefetch/politefetch/internal/corpus"
	"github.com/politefetch/politefetch/robots"
)

// againstTheRFC lists the cases of google/robotstxt-spec-test whose verdicts
// contradict RFC 9309 section 2.2.2.
var againstTheRFC = map[string]bool{
	"correctness/non-ascii-paths/1/1": true, // non-ASCII is escaped before comparing
	"correctness/non-ascii-paths/2/1": true,
	"correctness/non-ascii-paths/3/0": true, // %62%61%7A is baz
	"stress/327748/0/5":               true, // /robots.txt is always allowed
	"stress/369883/0/5":               true,
	"stress/369883/0/9":               true,
	"stress/860237/0/9":               true,
}

func TestSpecCases(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "robots", "cases.jsonl"))
	must(t, err)
	total, agreed := 0, 0
	for line := range bytes.Lines(data) {
		var c struct {
			ID, Agent, URL string
			Robots         []byte `json:"robots_b64"`
			Allowed        bool
		}
		must(t, json.Unmarshal(line, &c))
		u, err := url.Parse(c.URL)
		must(t, err)
		v := robots.Parse(c.Robots, c.Agent).Check(u)
		if want := c.Allowed != againstTheRFC[c.ID]; v.Allowed != want {
			t.Errorf("%s: %s for %q: %+v, want allowed = %v", c.ID, c.URL, c.Agent, v, want)
		}
		if total++; v.Allowed == c.Allowed {
			agreed++
		}
	}
	if total != 400 || agreed != 393 {
		t.Errorf("agreed with %d of %d cases, want 393 of 400", agreed, total)
	}
}

type realFile struct {
	host string
	body []byte
}

func realFiles(tb testing.TB) (files []realFile) {
	tb.Helper()
	f, err := os.Open(corpus.Path(tb, "robots", "real.tar.gz"))
	must(tb, err)
	defer f.Close()
	z, err := gzip.NewReader(f)
	must(tb, err)
	for archive := tar.NewReader(z); ; {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(tb, err)
		body, err := io.ReadAll(archive)
		must(tb, err)
		files = append(files, realFile{h.Name, body})
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestRealFiles(t *testing.T) {
	files := realFiles(t)
	delays, sitemaps := 0, 0
	for _, f := range files {
		rules := robots.Parse(f.body, token)
		if rules.CrawlDelay() > 0 {
			delays++
		}
		if len(rules.Sitemaps()) > 0 {
			sitemaps++
		}
		if len(f.body) > 20<<10 {
			continue // grobotstxt parses the file again for each path
		}
		for _, path := range pathsFor(f.body) {
			// grobotstxt is no judge of paths that can be spelled in several ways.
			if !plainPath.MatchString(path) || path == file || bytes.Contains(f.body, []byte("*\xa0")) {
				continue
			}
			if want := grobotstxt.AgentAllowed(string(f.body), token, path); rules.Allows(path) != want {
				t.Errorf("%s%s: %+v, grobotstxt says allowed = %v", f.host, path, rules.Check(mustParse(path)), want)
			}
		}
	}
	if len(files) != 2111 || delays != 255 || sitemaps != 1090 {
		t.Errorf("%d files, %d with a Crawl-delay, %d with a sitemap; want 2111, 255, 1090", len(files), delays, sitemaps)
	}
}

var plainPath = regexp.MustCompile(`^(/[\w?=&-]+(\.\w+)?)*/?$`)
