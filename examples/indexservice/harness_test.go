package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

const (
	// asProgram makes the test binary act as indexservice, so that workers are real processes.
	asProgram = "INDEXSERVICE_TEST_PROGRAM"
	gap       = 100 * time.Millisecond
	// patience is how long a test waits for what must happen. Only a failing test uses it up.
	patience = 4 * time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	m.Run()
}

// A deployment is a database, and a blog on a loopback port.
type deployment struct {
	*testing.T
	db   string
	blog *fetchertest.Site
	url  string
	log  *bytes.Buffer // of the latest worker; read it after that has ended
}

// newDeployment starts a blog whose home page lists n recipes, and a copy of the first.
func newDeployment(t *testing.T, db string, n int) *deployment {
	d := &deployment{T: t, db: db, blog: fetchertest.NewSite()}
	home := `<a href="/recipes/copy">Soup again</a>`
	for _, title := range titles(n) {
		home += fmt.Sprintf(`<a href="/recipes/%s">%[1]s</a>`, title)
	}
	d.blog.Page("/", home).Handle("/recipes/*", namedRecipe).Handle("/recipes/copy", fetchertest.Recipe(titles(1)[0]))
	server := d.blog.Serve()
	t.Cleanup(server.Close)
	d.url = server.URL
	return d
}

var namedRecipe = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	fetchertest.Recipe(path.Base(r.URL.Path)).ServeHTTP(w, r)
})

func titles(n int) (list []string) {
	for i := range n {
		list = append(list, fmt.Sprintf("leek-soup-%02d", i))
	}
	return list
}

// do runs an operator's command.
func (d *deployment) do(args ...string) string {
	d.Helper()
	var out bytes.Buffer
	if err := run(d.Context(), append(args, "-db", d.db), &out); err != nil {
		d.Fatalf("%q: %v", args, err)
	}
	return out.String()
}

// serve starts a worker, which ends with the test.
func (d *deployment) serve(flags ...string) *exec.Cmd {
	d.Helper()
	cmd := exec.Command(os.Args[0], append([]string{"serve", "-db", d.db, "-allow-private", "-gap", gap.String()}, flags...)...)
	d.log = new(bytes.Buffer)
	cmd.Env, cmd.Stderr = append(os.Environ(), asProgram+"=1"), io.MultiWriter(d.Output(), d.log)
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd
}

func (d *deployment) recipes() (pages []page) {
	d.Helper()
	for text := range strings.Lines(d.do("recipes")) {
		var p page
		if err := json.Unmarshal([]byte(text), &p); err != nil {
			d.Fatal(err)
		}
		pages = append(pages, p)
	}
	return pages
}

func (d *deployment) stored() (list []string) {
	for _, p := range d.recipes() {
		list = append(list, p.Recipe.Title)
	}
	slices.Sort(list)
	return list
}

func (d *deployment) until(what string, holds func() bool) {
	d.Helper()
	for end := time.Now().Add(patience); !holds(); time.Sleep(gap) {
		if time.Now().After(end) {
			d.Fatalf("gave up waiting for %s; stored: %q\n%s", what, d.stored(), d.blog.Log())
		}
	}
}

// count runs a query that gives one number.
func (d *deployment) count(query string) (n int) {
	d.Helper()
	db, err := open(d.Context(), d.db, false)
	if err == nil {
		defer db.Close()
		err = db.QueryRowContext(d.Context(), query).Scan(&n)
	}
	if err != nil {
		d.Fatal(err)
	}
	return n
}

func (d *deployment) untilDiscovered() {
	d.Helper()
	d.until("the end of discovery", func() bool {
		return d.count(`SELECT COUNT(*) FROM hosts WHERE discover_at = 0 OR frontier IS NOT NULL`) == 0
	})
}

// checkEachOnce checks the recipes that are stored, and the pace that the blog saw.
func (d *deployment) checkEachOnce(want []string) {
	d.Helper()
	if got := d.stored(); !slices.Equal(got, want) {
		d.Errorf("stored %q\nwant %q", got, want)
	}
	// A handler can end a little after its answer has arrived, so arrivals are compared.
	log := d.blog.Log()
	for i := 1; i < len(log); i++ {
		if apart := log[i].Start.Sub(log[i-1].Start); apart < gap {
			d.Errorf("request %d came %v after the one before, want %v or more:\n%s", i, apart, gap, log)
		}
	}
}
