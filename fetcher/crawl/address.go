package crawl

import (
	"hash/fnv"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
)

// maxLink is the length of the longest link that is queued.
const maxLink = 2048

// A key stands for a page, or for a recipe. It is the same in every process.
type key uint64

func keyOf(parts ...string) key {
	h := fnv.New64a()
	for _, part := range parts {
		_, _ = io.WriteString(h, part+"\x00")
	}
	return key(h.Sum64())
}

// pageKey is equal for the spellings of one address: either scheme, with or
// without "www.", a final slash, an index file or a session's id, and the query in any order.
func pageKey(u *url.URL) key {
	p, _, _ := strings.Cut(u.Path, ";jsessionid=")
	p = path.Clean("/" + p)
	if dir, file := path.Split(p); file == "index.html" || file == "index.htm" || file == "index.php" {
		p = path.Clean(dir)
	}
	query := slices.DeleteFunc(strings.Split(weburl.WithoutTracking(u).RawQuery, "&"), func(param string) bool {
		name, _, _ := strings.Cut(strings.ToLower(param), "=")
		return name == "" || name == "phpsessid" || name == "jsessionid" || name == "sessionid"
	})
	slices.Sort(query)
	return keyOf(strings.TrimPrefix(site.Authority(u), "www."), p, strings.Join(query, "&"))
}

// webURL returns the URL that a fetcher would request for a link, or nil if it would refuse it.
func webURL(link string) *url.URL {
	u, err := weburl.Parse(link)
	if err != nil {
		return nil
	}
	return weburl.WithoutTracking(u)
}

// siteOf names the site of a link, or returns "".
func siteOf(link string) string {
	if u := webURL(link); u != nil {
		return site.Key(u)
	}
	return ""
}

// linkKey is pageKey for any text: what is no web address is equal only to itself.
func linkKey(link string) key {
	if u := webURL(link); u != nil {
		return pageKey(u)
	}
	return keyOf(link)
}
