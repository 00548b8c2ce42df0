package robots_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/robots"
)

var everydayPaths = []string{
	"/", "/recipes/leek-and-potato-soup/", "/2019/05/best-chocolate-cake.html", "/search?q=soup&page=2", "/images/hero.jpg",
}

var ruleLine = regexp.MustCompile(`(?im)^(?:dis)?allow:[ \t]*([/*][^\s#]*)`)

// pathsFor returns five everyday paths, and five made from the file's own patterns.
func pathsFor(body []byte) []string {
	paths := append([]string(nil), everydayPaths...)
	rules := ruleLine.FindAllSubmatch(body, -1)
	for i := range 5 {
		if len(rules) == 0 {
			paths = append(paths, everydayPaths[i])
			continue
		}
		path := strings.NewReplacer("*", "x", "$", "").Replace(string(rules[i*len(rules)/5][1]))
		paths = append(paths, "/"+strings.TrimPrefix(path, "/"))
	}
	return paths
}

// BenchmarkAllows is one check, averaged over the real files.
func BenchmarkAllows(b *testing.B) {
	type check struct {
		rules *robots.Rules
		path  string
	}
	var checks []check
	for _, f := range realFiles(b) {
		rules := robots.Parse(f.body, token)
		for _, path := range pathsFor(f.body) {
			checks = append(checks, check{rules, path})
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i == len(checks) {
			i = 0
		}
		checks[i].rules.Allows(checks[i].path)
	}
}

func BenchmarkParse(b *testing.B) {
	files := realFiles(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		robots.Parse(files[i%len(files)].body, token)
	}
}

// hostile returns files of about size bytes that are built to be slow, by name.
func hostile(size int) map[string][]byte {
	files := map[string][]byte{}
	for name, pattern := range map[string]func(i int) string{
		"many stars": func(i int) string { return "/" + strings.Repeat("*a", 39) + "*b" + strconv.Itoa(i) },
		"near misses": func(i int) string {
			return fmt.Sprintf("/*%s", strings.NewReplacer("0", "a", "1", "b").Replace(fmt.Sprintf("%020b", 2*i+1)))
		},
		"deep":     func(i int) string { return "/" + strings.Repeat("a", i) + "b" },
		"wide":     func(i int) string { return "/" + strconv.Itoa(i*7919) },
		"repeated": func(int) string { return "/*aab" },
	} {
		file := []byte("User-agent: *\n")
		for i := 0; len(file) < size; i++ {
			file = append(file, "Disallow: "+pattern(i)+"\n"...)
		}
		files[name] = file
	}
	return files
}

var hostilePath = "/" + strings.Repeat("a", 2000) + "-0123456789b"

func BenchmarkHostile(b *testing.B) {
	for _, size := range []int{100 << 10, 1000 << 10} {
		for name, file := range hostile(size) {
			b.Run(fmt.Sprintf("parse/%s/%dKiB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					robots.Parse(file, token)
				}
			})
			b.Run(fmt.Sprintf("check/%s/%dKiB", name, size>>10), func(b *testing.B) {
				rules := robots.Parse(file, token)
				for b.Loop() {
					rules.Allows(hostilePath)
				}
			})
		}
	}
}

// serveFiles answers robots.txt from a func, and everything else with one empty 200.
func serveFiles(file func(host string) []byte) roundTripFunc {
	empty := &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}
	return func(req *http.Request) (*http.Response, error) {
		if req.URL.Path != "/robots.txt" {
			return empty, nil
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(file(req.URL.Host)))}, nil
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	rt := newTransport(b, serveFiles(func(string) []byte { return []byte(noStew) }), robots.Config{})
	req := request(b.Context(), soup)
	b.ReportAllocs()
	for b.Loop() {
		_, err := rt.RoundTrip(req)
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkHeap is what 50,000 hosts hold, each with a real file that is parsed for it alone.
func BenchmarkHeap(b *testing.B) {
	const hosts = 50_000
	files := realFiles(b)
	for b.Loop() {
		loads := 0
		rt := newTransport(b, serveFiles(func(string) []byte { loads++; return files[loads%len(files)].body }), robots.Config{})
		before := heap()
		for i := range 2 * hosts {
			_ = get(b.Context(), rt, fmt.Sprintf("https://www.site-%d.example/soup", i%hosts))
		}
		b.ReportMetric(float64(heap()-before)/hosts, "B/host")
		if runtime.KeepAlive(rt); loads != hosts {
			b.Fatalf("%d files were loaded for %d hosts: the default MaxBytes does not hold them", loads, hosts)
		}
	}
}

func heap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}
