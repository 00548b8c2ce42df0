package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

type line struct {
	cli.Line
	State        crawl.State    `json:"state"`
	Due          time.Time      `json:"due,omitzero"`
	ETag         string         `json:"etag,omitempty"`
	LastModified string         `json:"last_modified,omitempty"`
	ImageStatus  int            `json:"image_status,omitempty"`
	CopyOf       string         `json:"copy_of,omitempty"`
	Recipe       *recipe.Recipe `json:"recipe,omitempty"`
}

func newLine(r crawl.Result, copyOf string, err error) line {
	l := line{Line: cli.NewLine(r.URL, r.FinalURL, err), State: r.State, Due: r.Due.UTC().Round(time.Second), ImageStatus: r.ImageStatus, CopyOf: copyOf}
	if err == nil {
		l.ETag, l.LastModified, l.Recipe = r.ETag, r.LastModified, r.Recipe
	} else if _, failed := errors.AsType[*fetcher.Error](err); !failed { // it was read: a broken feed, or a copy
		l.Outcome = "no_data"
	}
	return l
}

// saved is the index that a file of earlier output amounts to, by URL.
// An entry without a recipe is one that a feed need not read again. It has no
// due date, unless it is a copy whose original has gone.
type saved map[string]crawl.Entry

// longestLine leaves room for a recipe that fills the largest page.
const longestLine = 64 << 20

// load plays the lines of a file back in order.
func load(path string) (saved, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	index, copies := saved{}, map[string][]string{}
	lines := bufio.NewScanner(transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, longestLine)
	for n := 1; lines.Scan(); n++ {
		if text := bytes.TrimSpace(lines.Bytes()); len(text) > 0 {
			if err := index.apply(text, copies); err != nil {
				return nil, fmt.Errorf("%s, line %d: not a line that recipeindex printed: %w", path, n, err)
			}
		}
	}
	return index, lines.Err()
}

// apply plays one line back. copies lists the URLs that were skipped as copies of each URL.
func (s saved) apply(text []byte, copies map[string][]string) error {
	var l line
	if err := json.Unmarshal(text, &l); err != nil {
		return err
	}
	if l.CopyOf != "" {
		copies[l.CopyOf] = append(copies[l.CopyOf], l.URL)
	}
	switch was, known := s[l.URL]; {
	case l.State == "":
		return errors.New(`it has no "state"`)
	case l.State == crawl.Gone:
		delete(s, l.URL)
		for _, url := range copies[l.URL] { // as when a post is published again under a new URL
			if e, known := s[url]; known && e.Recipe == nil {
				s[url] = crawl.Entry{URL: url, Due: time.Unix(0, 0)}
			}
		}
		delete(copies, l.URL)
	case l.Recipe != nil, l.State == crawl.Skipped && !known:
		s[l.URL] = crawl.Entry{URL: l.URL, ETag: l.ETag, LastModified: l.LastModified, Recipe: l.Recipe, Due: l.Due}
	case known:
		was.Due = l.Due
		s[l.URL] = was
	}
	return nil
}

func (s saved) has(url string) bool {
	_, known := s[url]
	return known
}

// byDigest returns a URL for each recipe.
func (s saved) byDigest() map[string]string {
	urls := make(map[string]string, len(s))
	for url, e := range s {
		if e.Recipe != nil {
			urls[e.Digest()] = url
		}
	}
	return urls
}

func (s saved) entry(url string) crawl.Entry {
	e := s[url]
	e.URL = url
	return e
}

// due returns the URLs that are due, the longest overdue first.
func (s saved) due(now time.Time) (urls []string) {
	for url, e := range s {
		if (e.Recipe != nil || !e.Due.IsZero()) && !e.Due.After(now) {
			urls = append(urls, url)
		}
	}
	slices.SortFunc(urls, func(a, b string) int { return s[a].Due.Compare(s[b].Due) })
	return urls
}
