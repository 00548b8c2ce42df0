package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/redistest"
)

// onBoth runs a test on SQLite and on PostgreSQL with Redis. flags are for serve.
func onBoth(t *testing.T, recipes int, test func(d *deployment, flags ...string)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		test(onSQLite(t, recipes))
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		t.Parallel()
		test(newDeployment(t, startPostgres(t), recipes), "-redis", redistest.Start(t).URL())
	})
}

func onSQLite(t *testing.T, recipes int) *deployment {
	return newDeployment(t, filepath.Join(t.TempDir(), "my index #1.db"), recipes)
}

func TestI5_StoresRecipesAndRefreshesThemWhenDue(t *testing.T) {
	onBoth(t, 4, func(d *deployment, flags ...string) {
		d.do("enable", d.url)
		d.serve(flags...)
		d.untilDiscovered()
		d.checkEachOnce(titles(4))
		for _, p := range d.recipes() {
			if wait := time.Until(p.Due); wait < 13*24*time.Hour || len(p.Recipe.Ingredients) == 0 {
				d.Errorf("%s is due in %v, with %+v", p.URL, wait, p.Recipe)
			}
		}

		d.blog.Handle("/recipes/leek-soup-01", fetchertest.Status(410)).Handle("/recipes/leek-soup-02", fetchertest.Status(500))
		d.blog.Handle("/recipes/leek-soup-03", fetchertest.Recipe("plum-tart"))
		before := len(d.blog.Log())
		d.count(`UPDATE pages SET due = 1 WHERE recipe IS NOT NULL RETURNING due`)
		d.until("the refresh", func() bool { return d.count(`SELECT COUNT(*) FROM pages WHERE due = 1`) == 0 })
		d.checkEachOnce([]string{"leek-soup-00", "leek-soup-02", "plum-tart"})
		if got := d.blog.Log()[before:].Paths(); len(got) != 5 || got[0] != "/robots.txt" {
			d.Errorf("the refresh asked for %q, want robots.txt and four pages", got)
		}
	})
}

func TestI14_PollsFeedsAndReadsEachEntryOnce(t *testing.T) {
	onBoth(t, 3, func(d *deployment, flags ...string) {
		feed := func(paths ...string) {
			d.blog.Handle("/feed", fetchertest.File("application/rss+xml",
				"<rss><channel><item><link>"+strings.Join(paths, "</link></item><item><link>")+"</link></item></channel></rss>"))
		}
		d.blog.Page("/news", "We have moved.")
		feed("/news", "/recipes/leek-soup-00")
		d.do("enable", "-feed", d.url+"/feed")
		d.serve(append(flags, "-poll", "1s")...)
		d.until("the first recipe", func() bool { return len(d.stored()) == 1 })
		feed("/recipes/leek-soup-01", "/news", "/recipes/leek-soup-00")
		d.until("the second recipe", func() bool { return len(d.stored()) == 2 })
		d.checkEachOnce(titles(2))
		if log := d.blog.Log(); len(log.Path("/news")) != 1 || len(log.Path("/recipes/leek-soup-00")) != 1 || len(log.Path("/")) != 0 {
			d.Errorf("want each entry once, and no discovery:\n%s", log)
		}
	})
}

func TestCopyTakesThePlaceOfARecipeThatIsGone(t *testing.T) {
	onBoth(t, 1, func(d *deployment, flags ...string) {
		d.do("add", d.url+"/recipes/leek-soup-00")
		d.serve(flags...)
		d.until("the recipe", func() bool { return len(d.stored()) == 1 })
		d.do("add", d.url+"/recipes/copy")
		d.until("the copy", func() bool { return d.count(`SELECT COUNT(copy_of) FROM pages`) == 1 })

		d.blog.Handle("/recipes/leek-soup-00", fetchertest.Status(404))
		d.count(`UPDATE pages SET due = 1 WHERE recipe IS NOT NULL RETURNING due`)
		d.until("the recipe under its other URL", func() bool {
			stored := d.recipes()
			return len(stored) == 1 && stored[0].URL == d.url+"/recipes/copy"
		})
	})
}

func TestI6_AUsersURLEnablesNothing(t *testing.T) {
	t.Parallel()
	d := onSQLite(t, 3)
	d.do("add", d.url, d.url+"/recipes/leek-soup-00?utm_source=mail")
	d.serve()
	d.until("both pages", func() bool {
		return d.count(`SELECT COUNT(*) FROM pages WHERE recipe IS NOT NULL OR due IS NULL`) == 2
	})
	time.Sleep(2 * planEvery)
	if got, want := d.blog.Log().Paths(), []string{"/robots.txt", "/", "/recipes/leek-soup-00"}; !slices.Equal(got, want) || d.do("hosts") != "" {
		t.Errorf("the site saw %q, want %q; hosts: %s", got, want, d.do("hosts"))
	}
}

func TestI13_OperatorStopsAndSlowsARunningService(t *testing.T) {
	onBoth(t, 500, func(d *deployment, flags ...string) {
		d.do("enable", d.url)
		d.serve(flags...)
		d.until("a recipe", func() bool { return len(d.stored()) > 0 })

		d.do("off", "127.0.0.1")
		d.until("the setting", func() bool { return d.count(`SELECT COUNT(*) FROM hosts WHERE applied <> version`) == 0 })
		sent := len(d.blog.Log())
		d.do("add", d.url+"/recipes/leek-soup-59")
		d.do("slow", d.url, "700ms")
		if time.Sleep(2 * planEvery); len(d.blog.Log()) > sent+1 { // one may have been on its way
			d.Errorf("%d requests when it was switched off:\n%s", sent, d.blog.Log())
		}
		sent = len(d.blog.Log())
		if got := d.do("hosts"); !strings.Contains(got, `"gap":"700ms","off":true`) {
			d.Errorf("hosts: %s", got)
		}

		d.do("on", "127.0.0.1")
		d.until("three more requests", func() bool { return len(d.blog.Log()) >= sent+3 })
		log := d.blog.Log()
		if at := log[sent:].Arrivals(); at[1] < 700*time.Millisecond || at[2]-at[1] < 700*time.Millisecond || len(log.Path("/")) != 1 {
			d.Errorf("want the same batch to go on from request %d, 700ms apart:\n%s", sent, log)
		}
	})
}

func TestHostThatSaysLaterHoldsNoWorker(t *testing.T) {
	t.Parallel()
	d := onSQLite(t, 3)
	// A job could sit this wait out: it is under a third of -job-time.
	d.blog.Handle("127.0.0.1/", fetchertest.Status(429, "Retry-After", "600"))
	d.do("enable", d.url)
	d.serve("-jobs", "1", "-job-time", "1h")
	d.until("the 429", func() bool { return len(d.blog.Log().Path("/")) == 1 })
	d.do("enable", strings.Replace(d.url, "127.0.0.1", "localhost", 1)) // another site, on the same server
	d.until("the other site's recipes", func() bool { return len(d.stored()) == 3 })
	if busy := d.blog.Log().Host("127.0.0.1"); len(busy) != 2 {
		t.Errorf("want nothing after the 429:\n%s", busy)
	}
}

func TestBatchGoesOnWhenTheHostSaid(t *testing.T) {
	t.Parallel()
	d := onSQLite(t, 0)
	d.blog.Handle("/", fetchertest.InTurn(fetchertest.Status(429, "Retry-After", "7"), fetchertest.Recipe("plum-tart")))
	d.do("enable", d.url)
	d.serve()
	d.untilDiscovered()
	d.checkEachOnce([]string{"plum-tart"})
	if at := d.blog.Log().Path("/").Arrivals(); len(at) != 2 || at[1]-at[0] < 7*time.Second {
		t.Errorf("want a second try after 7 s:\n%s", d.blog.Log())
	}
}

func TestI9_BatchCapHoldsAcrossSnoozesAndRestarts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	t.Parallel()
	d := onSQLite(t, 60)
	d.do("enable", d.url)
	flags := []string{"-max-pages", "20", "-job-time", "15s"}
	worker := d.serve(flags...)
	d.until("some recipes", func() bool { return len(d.stored()) > 3 })
	if err := errors.Join(worker.Process.Signal(os.Interrupt), worker.Wait()); err != nil {
		t.Fatalf("the worker did not stop cleanly: %v", err)
	}
	d.serve(flags...)
	d.untilDiscovered()
	// The home page, the copy and the request that was interrupted may each take a page.
	if log := d.blog.Log(); len(log) > 21 || len(d.stored()) < 17 || len(log.Path("/robots.txt")) != 1 {
		t.Errorf("%d recipes; want robots.txt once and 20 pages:\n%s", len(d.stored()), log)
	}
}

func TestOperatorHearsOfASeedThatCannotBeRead(t *testing.T) {
	t.Parallel()
	d := onSQLite(t, 1)
	d.do("enable", d.url+"/typo")
	worker := d.serve()
	d.untilDiscovered()
	_ = worker.Process.Kill()
	_ = worker.Wait()
	if log := d.log.String(); !strings.Contains(log, "/typo: the site answered 404") {
		t.Errorf("the worker's log: %s", log)
	}
}

func TestWrongCalls(t *testing.T) {
	db := filepath.Join(t.TempDir(), "index.db")
	if err := run(t.Context(), []string{"off", "soup.example", "-db", db}, io.Discard); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("off, on a database that is not there: %v", err)
	}
	for _, call := range []string{
		"enable", "enable ftp://soup.example/", "add", "add mailto:cook@soup.example", "slow soup.example", "slow soup.example 30",
		"off", "serve soup.example", "serve -jobs 0", "crawl",
	} {
		if _, ok := errors.AsType[cli.UsageError](run(t.Context(), append(strings.Fields(call), "-db", db), io.Discard)); !ok {
			t.Errorf("%q is not reported as a wrong call", call)
		}
	}
}
