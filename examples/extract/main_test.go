package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const soupPage = `<script type="application/ld+json">{"@type":"Recipe","name":"Soup","image":"a.jpg","recipeIngredient":["3 leeks"]}</script>`

// inFolder makes the files, in a new working directory.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// call runs the program, and returns each line's id, outcome and image.
func call(t *testing.T, args ...string) (summary, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	status = run(args, &out, &errs)
	var lines []string
	for text := range bytes.Lines(out.Bytes()) {
		var line struct {
			ID, Outcome string
			Recipe      struct{ Image string }
		}
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.TrimSpace(line.ID+" "+line.Outcome+" "+line.Recipe.Image))
	}
	return strings.Join(lines, "|"), errs.String(), status
}

func TestListAsPeopleSaveIt(t *testing.T) {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write([]byte(soupPage)) // a buffer cannot fail
	_ = z.Close()
	inFolder(t, map[string]string{
		"d/soup.html.gz": zipped.String(), "d/home.html": "<p>Welcome",
		"d/pages.tsv": "\ufeffa\thome.html\thttps://a.example/\r\n\r\n# a note\r\nb\t\"home.html\"\t\r\n \r\na\tsoup.html.gz \thttps://a.example/x/y\r\n",
	})
	got, stderr, status := call(t, "-kind", "recipe", "-list", "d/pages.tsv")
	if want := "a ok https://a.example/x/a.jpg|b no_data"; got != want || status != 0 {
		t.Errorf("got %q, status %d, %s; want %q", got, status, stderr, want)
	}
}

func TestUnreadableFilesDoNotStopTheOthers(t *testing.T) {
	inFolder(t, map[string]string{"soup.html": soupPage, "plain.gz": soupPage})
	got, stderr, status := call(t, "-kind", "recipe", "-url", "https://a.example/", "gone.html", "plain.gz", "soup.html")
	if want := "gone.html no_data|plain.gz no_data|soup.html ok https://a.example/a.jpg"; got != want || status != 1 {
		t.Errorf("got %q, status %d; want %q, status 1", got, status, want)
	}
	if !strings.Contains(stderr, "gone.html") || !strings.Contains(stderr, "plain.gz") {
		t.Errorf("standard error does not name both files: %s", stderr)
	}
}

func TestWrongCalls(t *testing.T) {
	inFolder(t, map[string]string{"commas.tsv": "\na,b.html,https://a.example/", "order.tsv": "https://a.example/\tb.html\ta"})
	for args, want := range map[string]string{
		"x.html": "-kind must be", "-kind recipe": "either files or -list", "-kind recipe -list a b": "either files or -list",
		"-kind recipe -list gone.tsv": "gone.tsv", "-kind recipe -list commas.tsv": "commas.tsv:2",
		"-kind recipe -list order.tsv": "order.tsv:1",
	} {
		if got, stderr, status := call(t, strings.Fields(args)...); got != "" || status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: printed %q and %q, status %d; want status 2 and %q", args, got, stderr, status, want)
		}
	}
}
