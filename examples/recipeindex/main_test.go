package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func serve(t *testing.T, site *fetchertest.Site) (url string) {
	server := site.Serve()
	t.Cleanup(server.Close)
	return server.URL
}

// invoke runs the program. Each of its lines is summed up as "path outcome state title".
func invoke(ctx context.Context, t *testing.T, args ...string) (lines []string, stdout, stderr string) {
	t.Helper()
	var out, log bytes.Buffer
	if err := run(ctx, append(args, "-allow-private"), &out, &log); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	for text := range strings.Lines(out.String()) {
		var l line
		if err := json.Unmarshal([]byte(text), &l); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		sum := l.URL[strings.LastIndex(l.URL, "/"):] + " " + l.Outcome + " " + string(l.State)
		if l.Recipe != nil {
			sum += " " + l.Recipe.Title
		}
		lines = append(lines, sum)
	}
	return lines, out.String(), log.String()
}

func check(t *testing.T, got []string, want ...string) {
	t.Helper()
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func save(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "index.jsonl")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestDiscoverThenRefreshWhatIsDue(t *testing.T) {
	t.Parallel()
	site := fetchertest.NewSite().Page("/", `<a href="/leek-soup">Leek soup</a> <a href="/bean-stew">Bean stew</a> <a href="/plum-tart">Plum tart</a>`).
		Handle("/leek-soup", fetchertest.Recipe("Soup")).Handle("/bean-stew", fetchertest.Recipe("Stew"))
	url := serve(t, site)
	lines, index, notes := invoke(t.Context(), t, "discover", "-hosts", "127.0.0.1", url+"/", "https://other.example/seed")
	check(t, lines, "/bean-stew ok found Stew", "/leek-soup ok found Soup", "/seed refused later")
	if !strings.Contains(notes, "/plum-tart: the site answered 404") || strings.Contains(notes, "\r") {
		t.Errorf("standard error: %q", notes)
	}

	lines, _, _ = invoke(t.Context(), t, "refresh", "-index", save(t, index))
	check(t, lines)

	index = regexp.MustCompile(`"due":"\d+`).ReplaceAllString(index, `"due":"2001`)
	site.Handle("/bean-stew", fetchertest.Status(500))
	lines, more, _ := invoke(t.Context(), t, "refresh", "-index", save(t, index))
	check(t, lines, "/bean-stew http_error later", "/leek-soup ok unchanged Soup")

	kept, err := load(save(t, "\ufeff"+strings.ReplaceAll(index+more, "\n", "\r\n\r\n")))
	if err != nil || len(kept) != 2 || !kept.has(url+"/bean-stew") || len(kept.due(time.Now())) != 0 {
		t.Errorf("the appended index holds %+v, %v; want both recipes, neither due", kept, err)
	}
	if err := kept.apply([]byte(`{"url": "`+url+`/bean-stew", "state": "gone"}`), nil); err != nil || len(kept) != 1 {
		t.Errorf("after a recipe has gone, the index holds %+v, %v", kept, err)
	}
}

func TestSecondDiscoveryAddsNoCopyToTheIndex(t *testing.T) {
	t.Parallel()
	url := serve(t, fetchertest.NewSite().Handle("/*", fetchertest.Recipe("Soup")))
	lines, index, _ := invoke(t.Context(), t, "discover", "-hosts", "127.0.0.1", url+"/leek-soup")
	check(t, lines, "/leek-soup ok found Soup")
	lines, _, _ = invoke(t.Context(), t, "discover", "-hosts", "127.0.0.1", "-index", save(t, index), url+"/copy")
	check(t, lines)
}

func TestI14_FeedCommand(t *testing.T) {
	t.Parallel()
	const entries = `<rss><channel><item><link>/leek-soup</link></item><item><link>/news</link></item>`
	site := fetchertest.NewSite().Handle("/*", fetchertest.Recipe("Soup")).Page("/news", "We have moved.").
		Handle("/feed", fetchertest.File("text/xml", entries+`<item><li`))
	url := serve(t, site)
	lines, index, _ := invoke(t.Context(), t, "feed", "-hosts", "127.0.0.1", url+"/feed")
	check(t, lines, "/feed no_data later", "/leek-soup ok found Soup", "/news no_data skipped")

	site.Handle("/feed", fetchertest.File("text/xml", entries+`<item><link>/copy</link></item></channel></rss>`))
	lines, more, _ := invoke(t.Context(), t, "feed", "-hosts", "127.0.0.1", "-index", save(t, index), url+"/feed")
	check(t, lines, "/copy no_data skipped")
	if kept, err := load(save(t, index+more)); err != nil || !kept.has(url+"/copy") || len(kept.due(time.Now())) != 0 {
		t.Errorf("the index holds %+v, %v; want the copy known, and nothing due", kept, err)
	}

	gone := `{"url": "` + url + `/leek-soup", "state": "gone"}`
	lines, _, _ = invoke(t.Context(), t, "refresh", "-index", save(t, index+more+gone))
	check(t, lines, "/copy ok found Soup")
}

func TestInterruptLosesNoLine(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	url := serve(t, fetchertest.NewSite().Handle("/a", fetchertest.Recipe("Soup")).
		Handle("/b", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			interrupt()
			<-r.Context().Done()
		})))
	lines, _, _ := invoke(ctx, t, "refresh", url+"/a", url+"/b", url+"/c")
	check(t, lines, "/a ok found Soup", "/b unavailable later", "/c unavailable later")
}

func TestProgressLineNeverCoversOutput(t *testing.T) {
	var screen bytes.Buffer
	p := newProgress(&screen, true)
	p.width = func() int { return 30 }
	p.note("a note")
	p.result(crawl.Found, func() { screen.WriteString("a line\n") })
	p.start()()

	var rows []string
	for written := range strings.Lines(screen.String()) {
		row := make([]byte, 80)
		for stroke := range strings.SplitSeq(strings.TrimSuffix(written, "\n"), "\r") {
			copy(row, stroke)
		}
		rows = append(rows, strings.TrimRight(string(row), " \x00"))
	}
	if len(rows) != 3 || rows[0] != "a note" || rows[1] != "a line" || !strings.HasPrefix(rows[2], "1 found; requests: 0") {
		t.Errorf("the screen shows %q", rows)
	}
}

func TestWrongCalls(t *testing.T) {
	for _, args := range []string{
		"", "crawl soup.example", "discover soup.example", "feed -hosts soup.example", "refresh", "refresh -hosts a soup.example",
		"discover -hosts soup.example -max-pages 0 soup.example", "discover -hosts http://[ soup.example",
	} {
		if _, ok := errors.AsType[cli.UsageError](run(t.Context(), strings.Fields(args), io.Discard, io.Discard)); !ok {
			t.Errorf("%q is not reported as a wrong call", args)
		}
	}
	if _, err := load(save(t, "\nhttps://soup.example/\n")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a list of URLs as -index: %v", err)
	}
}
