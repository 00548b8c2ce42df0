// Package feed reads the entries of an RSS, Atom or JSON feed. It does no I/O.
package feed

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	parts, ok := split(data)
	if !ok {
		return nil, ErrNotFeed
	}
	parser := gofeed.NewParser()
	parser.RSSTranslator = &gofeed.DefaultRSSTranslator{DisableContentImageScan: true}
	var items []Item
	seen := make(map[string]bool, len(parts.entries))
	// gofeed gets one entry at a time. Given a whole feed it returns nothing after
	// one fault, and it copies all the feed's authors into each entry.
	for _, text := range parts.entries {
		one, err := parser.Parse(bytes.NewReader(slices.Concat([]byte(parts.head), text, []byte(parts.tail))))
		if err != nil {
			parts.fault = cmp.Or(parts.fault, err)
			continue
		}
		for _, entry := range one.Items {
			if item := itemOf(entry, cmp.Or(base, new(url.URL))); item.URL != "" && !seen[item.URL] {
				seen[item.URL], items = true, append(items, item)
			}
		}
	}
	if parts.fault != nil {
		return items, fmt.Errorf("%w (entries kept: %d): %w", ErrPartial, len(items), parts.fault)
	}
	return items, nil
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

func itemOf(entry *gofeed.Item, base *url.URL) Item {
	item := Item{URL: pageOf(entry, base), Title: strings.Join(strings.Fields(html.UnescapeString(entry.Title)), " ")}
	if updated := cmp.Or(entry.UpdatedParsed, entry.PublishedParsed); updated != nil {
		item.Updated = *updated
	}
	return item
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
