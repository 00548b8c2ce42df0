package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	htmlType = "text/html; charset=utf-8"

	// robotsTxt is what a blog usually has.
	robotsTxt = "User-agent: *\nDisallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\nDisallow: /search\nDisallow: /*?print=\n"

	// mostEndless is where an endless body ends after all, far beyond any client's limit.
	mostEndless = 256 << 20
)

var smallPage = []byte(("<!doctype html><html><head><title>Leek soup</title></head><body>" +
	strings.Repeat("<p>Wash the leeks, slice them thinly and soften them in butter.</p>\n", 40))[:2034] + "</body></html>")

// pathTo returns the path of a kind of page. Recipes are told apart by n, and
// each visit has a path of its own, so that no cache can answer.
func pathTo(kind string, n, visit int) string { return fmt.Sprintf("/%s/%d/%d", kind, n, visit) }

func kindOf(path string) string {
	kind, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return kind
}

// newSites returns the handler of every site.
func newSites() (http.Handler, error) {
	pages, err := recipePages()
	if err != nil {
		return nil, err
	}
	recipe := func(r *http.Request) []byte {
		n, _ := strconv.Atoi(r.PathValue("n"))
		return pages[n%len(pages)].gzipped
	}
	noise := make([]byte, 64<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	words := bytes.Repeat([]byte("<p>and stir</p>\n"), 4096)

	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.WriteHeader(http.StatusOK)
		_, _ = io.WriteString(w, robotsTxt)
	})
	for kind, handler := range map[string]http.HandlerFunc{
		"recipe": func(w http.ResponseWriter, r *http.Request) { send(w, "gzip", recipe(r)) },
		"small":  func(w http.ResponseWriter, _ *http.Request) { send(w, "", smallPage) },
		"moved": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, strings.Replace(r.URL.Path, "moved", "small", 1), http.StatusMovedPermanently)
		},
		"slow":    func(w http.ResponseWriter, r *http.Request) { trickle(w, r, recipe(r), 200*time.Millisecond) },
		"stalled": func(w http.ResponseWriter, r *http.Request) { trickle(w, r, recipe(r), time.Minute) },
		"cut": func(w http.ResponseWriter, r *http.Request) {
			start(w, "gzip", len(recipe(r)))
			_, _ = w.Write(recipe(r)[:len(recipe(r))/2])
		},
		"garbled": func(w http.ResponseWriter, _ *http.Request) { send(w, "gzip", noise) },
		"hangup": func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusOK) // for the log: it is never sent
			panic(http.ErrAbortHandler)
		},
		"failing":      func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"busy":         func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) },
		"loop":         func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"endless":      func(w http.ResponseWriter, _ *http.Request) { repeat(w, "", noise) },
		"endless-gzip": endlessly("gzip", words, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"endless-zstd": endlessly("zstd", words, func(w io.Writer) io.WriteCloser {
			z, _ := zstd.NewWriter(w) // only an option can fail
			return z
		}),
	} {
		mux.Handle("/"+kind+"/{n}/{visit}", handler)
	}
	return mux, nil
}

// start sends the header of a page. A length of zero is left out.
func start(w http.ResponseWriter, coding string, length int) {
	w.Header().Set("Content-Type", htmlType)
	if coding != "" {
		w.Header().Set("Content-Encoding", coding)
	}
	if length > 0 {
		w.Header().Set("Content-Length", strconv.Itoa(length))
	}
	w.WriteHeader(http.StatusOK)
}

func send(w http.ResponseWriter, coding string, body []byte) {
	start(w, coding, len(body))
	_, _ = w.Write(body)
}

// trickle sends a gzipped page in ten parts.
func trickle(w http.ResponseWriter, r *http.Request, body []byte, pause time.Duration) {
	start(w, "gzip", 0)
	for i := range 10 {
		_, _ = w.Write(body[i*len(body)/10 : (i+1)*len(body)/10])
		_ = http.NewResponseController(w).Flush()
		select {
		case <-time.After(pause):
		case <-r.Context().Done():
			return
		}
	}
}

func repeat(w http.ResponseWriter, coding string, part []byte) {
	start(w, coding, 0)
	for range mostEndless / len(part) {
		if _, err := w.Write(part); err != nil {
			return
		}
	}
}

// endlessly compresses 16 MiB of text once, and sends that again and again.
func endlessly(coding string, text []byte, compress func(io.Writer) io.WriteCloser) http.HandlerFunc {
	var part bytes.Buffer
	z := compress(&part)
	for range 16 << 20 / len(text) {
		_, _ = z.Write(text)
	}
	_ = z.Close()
	return func(w http.ResponseWriter, _ *http.Request) { repeat(w, coding, part.Bytes()) }
}
