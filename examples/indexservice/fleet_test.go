package main

import (
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/politefetch/politefetch/internal/redistest"
)

func TestFleetLosesAWorkerInMidBatch(t *testing.T) {
	if testing.Short() {
		t.Skip("River looks for a dead worker's jobs only every 30 seconds")
	}
	t.Parallel()
	const recipes = 60
	d := newDeployment(t, startPostgres(t), recipes)
	redis := redistest.Start(t)

	// The workers differ only in their contact URL, by which the blog tells them
	// apart. It kills the one that asks for its 50th recipe, before it answers.
	var mu sync.Mutex
	workers, asked, killed := map[string]*exec.Cmd{}, 0, ""
	d.blog.Handle("/recipes/*", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked++
		for contact, worker := range workers {
			if asked == 50 && strings.Contains(r.UserAgent(), contact) {
				killed = contact
				_ = worker.Process.Kill()
				panic(http.ErrAbortHandler)
			}
		}
		namedRecipe(w, r)
	}))
	mu.Lock()
	for _, contact := range []string{"https://pantry.example/one", "https://pantry.example/two"} {
		workers[contact] = d.serve("-redis", redis.URL(), "-contact", contact, "-job-time", "15s")
	}
	mu.Unlock()

	// A user's links make a second job on the same site, so that both workers want it at once.
	d.do("enable", d.url)
	for _, title := range titles(recipes)[50:] {
		d.do("add", d.url+"/recipes/"+title)
	}
	d.untilDiscovered()
	d.until("the user's links", func() bool {
		return d.count(`SELECT COUNT(*) FROM pages WHERE recipe IS NULL AND due IS NOT NULL`) == 0
	})

	d.checkEachOnce(titles(recipes))
	mu.Lock()
	defer mu.Unlock()
	log := d.blog.Log()
	if killed == "" || strings.Contains(log[len(log)-1].Header.Get("User-Agent"), killed) {
		t.Errorf("killed %q; want the other worker to finish:\n%s", killed, log)
	}
	if n := len(log.Path("/")); n != 1 {
		t.Errorf("the seed was read %d times, want the batch taken over where it was saved:\n%s", n, log)
	}
}

func TestPostgreSQLNeedsRedis(t *testing.T) {
	t.Parallel()
	err := run(t.Context(), []string{"serve", "-db", startPostgres(t)}, t.Output())
	if err == nil || !strings.Contains(err.Error(), "-redis") {
		t.Errorf("got %v, want to be told of -redis", err)
	}
}
