// Package feed reads the entries of an RSS, Atom or JSON feed. It does no I/O.
package feed

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"
)

// maxItems is the most entries that are read from one feed.
const maxItems = 10_000

var (
	// ErrNotFeed means that the data is in none of the three formats.
	ErrNotFeed = errors.New("not an RSS, Atom or JSON feed")
	// ErrPartial means that a part of the feed was broken, or over a limit.
	ErrPartial = errors.New("the feed was read in part")
)

// An Item is one entry of a feed.
type Item struct {
	// URL is the absolute http or https address of the entry's page. Where the
	// link goes through a click counter, it is the original that the feed names.
	URL string
	// Title is plain text.
	Title string
	// Updated is when the entry was last changed, or else published. It is zero if the feed does not say.
	Updated time.Time
}

// Parse returns a feed's entries in their order, each page once. base is the
// feed's own address, for relative links, and may be nil. An entry that names
// no web page is left out.
//
// A broken entry costs only itself: Parse returns the others, with an error
// that matches [ErrPartial]. It does the same for a feed that is cut short, or
// has over 10,000 entries.
func Parse(data []byte, base *url.URL) ([]Item, error) {
	entries, err := parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if base == nil {
		base = new(url.URL)
	}
	var items []Item
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		item := Item{URL: pageOf(entry, base), Title: strings.Join(strings.Fields(html.UnescapeString(entry.Title)), " ")}
		if item.URL == "" || seen[item.URL] {
			continue
		}
		seen[item.URL] = true
		if entry.UpdatedParsed != nil {
			item.Updated = *entry.UpdatedParsed
		} else if entry.PublishedParsed != nil {
			item.Updated = *entry.PublishedParsed
		}
		items = append(items, item)
	}
	return items, err
}

// Links is [Parse] for a caller that wants only the addresses, such as crawl.Index.Feed.
func Links(data []byte, base *url.URL) ([]string, error) {
	items, err := Parse(data, base)
	links := make([]string, len(items))
	for i, item := range items {
		links[i] = item.URL
	}
	return links, err
}

// parse reads the feed whole if it can, and otherwise one entry at a time:
// gofeed returns nothing at all from a feed with one fault.
func parse(data []byte) ([]*gofeed.Item, error) {
	parts, ok := split(data)
	if !ok {
		return nil, ErrNotFeed
	}
	cause := parts.fault
	if cause == nil {
		whole, err := entriesOf(data)
		if err == nil {
			return whole, nil
		}
		cause = err
	}
	var entries []*gofeed.Item
	for _, entry := range parts.entries {
		if one, err := entriesOf(slices.Concat([]byte(parts.head), entry, []byte(parts.tail))); err == nil {
			entries = append(entries, one...)
		}
	}
	return entries, fmt.Errorf("%w (entries kept: %d): %w", ErrPartial, len(entries), cause)
}

func entriesOf(data []byte) (entries []*gofeed.Item, err error) {
	defer func() {
		// gofeed dereferences a null among a JSON feed's items or authors.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("an entry cannot be read: %v", cause)
		}
	}()
	parsed, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return parsed.Items, nil
}

func pageOf(entry *gofeed.Item, base *url.URL) string {
	var refs []string
	for _, original := range entry.Extensions["feedburner"]["origLink"] {
		refs = append(refs, original.Value)
	}
	refs = append(refs, entry.Link)
	if strings.HasPrefix(entry.GUID, "http") { // an id is never a relative link
		refs = append(refs, entry.GUID)
	}
	for _, ref := range refs {
		if ref = strings.TrimSpace(ref); ref == "" {
			continue
		}
		if u, err := base.Parse(ref); err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") {
			return u.String()
		}
	}
	return ""
}
