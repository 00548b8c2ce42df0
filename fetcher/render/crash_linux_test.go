package render_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
	"github.com/politefetch/politefetch/internal/corpus"
)

// watchedBrowser returns the path of a program that starts the browser, and a
// func that lists the process ids of the browsers that it has started.
func watchedBrowser(t *testing.T) (path string, started func() []int) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		corpus.Missing(t, "chromium on PATH")
	}
	path = filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\necho $$ >> \"$0.ids\"\nexec '%s' \"$@\"\n", browser), 0o700); err != nil {
		t.Fatal(err)
	}
	return path, func() (ids []int) {
		text, _ := os.ReadFile(path + ".ids")
		for field := range strings.FieldsSeq(string(text)) {
			if id, err := strconv.Atoi(field); err == nil {
				ids = append(ids, id)
			}
		}
		return ids
	}
}

func TestBrowserIsStartedLateReusedAndReplaced(t *testing.T) {
	path, started := watchedBrowser(t)
	r := newRig(t, render.Config{Path: path})
	r.app("", "", show)
	expect := func(when string, browsers int) {
		t.Helper()
		if got := len(started()); got != browsers {
			t.Fatalf("%s: %d browsers were started, want %d", when, got, browsers)
		}
	}
	crash := func() {
		ids := started()
		_ = syscall.Kill(ids[len(ids)-1], syscall.SIGKILL)
	}

	r.site.Page("/static", place)
	r.shows(home+"static", place)
	expect("after a static page", 0)

	r.shows("https://a.example/", place)
	r.shows("https://b.example/", place)
	expect("after two shells", 1)

	crash()
	r.shows("https://c.example/", place)
	expect("after a crash between pages", 2)

	r.site.Handle("d.example/app.js", fetchertest.InTurn(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		crash()
		script(show).ServeHTTP(w, req)
	}), script(show)))
	r.shows("https://d.example/", place)
	expect("after a crash in a render", 3)

	r.app("greedy.example", "", `const all = []; for (;;) all.push(new Array(1e7).fill(0.5))`)
	// On a slow machine the script counts as endless before it gets there.
	if page, err := r.fetch("https://greedy.example/"); !errors.Is(err, fetcher.ErrUnavailable) && (err != nil || !errors.Is(page.Incomplete, render.ErrCutShort)) {
		t.Errorf("a page that uses up its memory: err = %v", err)
	}
	r.shows("https://e.example/", place)
	expect("after a tab crashed", 3)

	r.renderer.Close()
	for _, id := range started() {
		if syscall.Kill(id, 0) == nil {
			t.Errorf("process %d still runs", id)
		}
	}
}
