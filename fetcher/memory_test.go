package fetcher_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func longPage(name string, size int) string {
	line := "<p>Stir the " + name + " gently.</p>\n"
	return strings.Repeat(line, size/len(line))
}

func compressed(coding, page string, header ...string) http.Handler {
	body := encode(coding, page)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", coding)
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		_, _ = io.WriteString(w, body)
	})
}

func TestR9_CompressedPagesTakeLittleOfTheCache(t *testing.T) {
	for coding := range encoders {
		inWorldWith(t, fetcher.Config{Policy: fetcher.OnDemand(), CacheBytes: 1 << 20}, func(w world) {
			pages := map[string]string{}
			for i := range 20 { // twice the cache, once decoded
				path := fmt.Sprint("/", i)
				pages[path] = longPage(path, 100<<10)
				w.Handle(path, compressed(coding, pages[path]))
			}
			for path, want := range pages {
				if string(w.reads("https://soup.example"+path).Body) != want {
					w.Errorf("%s: %s came wrong", coding, path)
				}
			}
			for path, want := range pages {
				for range 2 { // decoded anew, and then from the plain copy
					if page := w.reads("https://soup.example" + path); string(page.Body) != want || page.Hops[0].Cache != "hit" {
						w.Errorf("%s: %s was a %s of %d bytes", coding, path, page.Hops[0].Cache, len(page.Body))
					}
				}
			}
		})
	}
}

func TestR9_PagesHaveTheMemoryThatRulesDoNotNeed(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		const pages, hosts = 60, 40 // of a MiB each
		page := fetchertest.HTML(strings.Repeat("x", 1<<20))
		for i := range pages {
			w.Handle(fmt.Sprint("/", i), page)
			w.reads(fmt.Sprint("https://soup.example/", i))
		}
		use := func(i int) string { return w.reads(fmt.Sprint("https://soup.example/", i)).Hops[0].Cache }
		if got := use(0); got != "hit" {
			w.Errorf("the oldest page was a %s", got)
		}
		w.Robots("User-agent: *\n" + numberedRules(1<<20))
		for i := range hosts {
			w.reads(fmt.Sprintf("https://site%d.example/leek", i))
		}
		if newest, oldest := use(pages-1), use(1); newest != "hit" || oldest != "miss" {
			w.Errorf("beside many rules, the newest page was a %s and the oldest a %s", newest, oldest)
		}
	})
}

// numberedRules returns so many bytes of long rules, no two with the same start.
func numberedRules(size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		fmt.Fprintf(&b, "Disallow: /%d%s\n", i, strings.Repeat("a", 1000))
	}
	return b.String()
}

func TestAChangedPageReplacesItsPlainCopy(t *testing.T) {
	inWorld(t, fetcher.Policy{}, func(w world) {
		old, changed := longPage("leeks", 50<<10), longPage("beans", 50<<10)
		w.Handle("/leek", fetchertest.InTurn(
			compressed("gzip", old, "Cache-Control", "max-age=5"),
			compressed("gzip", changed, "Cache-Control", "max-age=5", "Etag", `"2"`),
			fetchertest.Status(http.StatusNotModified)))
		for i, want := range []string{old, changed, changed} {
			for range 2 {
				if string(w.reads(soup).Body) != want {
					w.Errorf("version %d came wrong", i)
				}
			}
			time.Sleep(10 * time.Second)
		}
	})
}

func TestLargeBodiesAtOnceTakeBoundedMemoryAndComeWhole(t *testing.T) {
	const hosts = 24
	page, temp := longPage("soup", 6<<20), t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temp)
	}
	inWorld(t, fetcher.Policy{}, func(w world) {
		w.Handle("/large", http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Type", "text/html")
			for rest := page; rest != ""; rest = rest[min(len(rest), 64<<10):] {
				_, _ = io.WriteString(out, rest[:min(len(rest), 64<<10)])
				_ = http.NewResponseController(out).Flush()
				time.Sleep(time.Millisecond) // so that the site's own buffer stays small
			}
			time.Sleep(10 * time.Second)
		}))
		before := liveHeap()
		var all sync.WaitGroup
		for i := range hosts {
			all.Go(func() {
				got, err := w.client.Get(w.Context(), fmt.Sprintf("https://site%d.example/large", i))
				if err != nil || string(got.Body) != page {
					w.Errorf("site %d: the page did not come whole: %v", i, err)
				}
			})
		}
		time.Sleep(5 * time.Second)
		synctest.Wait()
		if held := liveHeap() - before; held > 48<<20 {
			w.Errorf("%d MiB are held for %d unfinished bodies", held>>20, hosts)
		}
		began := time.Now()
		if w.reads(soup); time.Since(began) > time.Second {
			w.Errorf("another site's page waited %v for them", time.Since(began))
		}
		all.Wait()
	})
	if left, err := os.ReadDir(temp); len(left) > 0 || err != nil {
		t.Errorf("temporary files are left: %v, %v", left, err)
	}
}

func TestR12_ASlowEndlessCompressedBodyIsRefusedInTime(t *testing.T) {
	inWorld(t, fetcher.Policy{MaxBytes: 1 << 20}, func(w world) {
		part := encode("gzip", longPage("soup", 512<<10))
		w.Handle("/leek", http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
			out.Header().Set("Content-Type", "text/html")
			out.Header().Set("Content-Encoding", "gzip")
			for r.Context().Err() == nil {
				if _, err := io.WriteString(out, part); err != nil {
					return
				}
				_ = http.NewResponseController(out).Flush()
				time.Sleep(time.Second)
			}
		}))
		began := time.Now()
		if _, err := w.client.Get(w.Context(), soup); !errors.Is(err, fetcher.ErrRefused) || time.Since(began) > 10*time.Second {
			w.Errorf("after %v: %v", time.Since(began), err)
		}
		time.Sleep(time.Second) // for the site to notice
	})
}

func liveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}
