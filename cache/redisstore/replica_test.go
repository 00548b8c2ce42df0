//go:build unix

package redisstore_test

// What the tests with real processes stand on: replicas, and the site that they read.

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
)

const orderVariable = "REDISSTORE_TEST_REPLICA"

// An order tells a replica what to do: read new pages of each host, for ever.
type order struct {
	Name, Redis, Site string
	Hosts             []string
	Gap               time.Duration
	ClockOffset       time.Duration
}

// replicaTimeout, and a second more, is the lease of a replica's turn.
const replicaTimeout = 2 * time.Second

// deadlineHeader tells the site when the replica gives a request up.
const deadlineHeader = "X-Deadline"

func TestMain(m *testing.M) {
	logging.Disable()
	if text := os.Getenv(orderVariable); text != "" {
		if err := beReplica(text); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

type offsetClock struct {
	*redisstore.Store
	offset time.Duration
}

func (s offsetClock) Load(ctx context.Context, key string) ([]byte, time.Time, error) {
	record, now, err := s.Store.Load(ctx, key)
	return record, now.Add(s.offset), err
}

// beReplica works until its standard input ends, so that it never outlives the test.
func beReplica(text string) error {
	var o order
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		return err
	}
	store, err := redisstore.Open(o.Redis, redisstore.Config{})
	if err != nil {
		return err
	}
	toSite := func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", o.Site) }
	client, err := fetcher.New(fetcher.Config{
		Identity: pantryBot,
		Policy:   fetcher.Policy{Gap: o.Gap, Timeout: replicaTimeout, RobotsRetry: time.Second, AllowPrivate: true},
		Store:    offsetClock{store, o.ClockOffset},
		Base:     &http.Transport{DialContext: toSite},
		Sign: func(req *http.Request) error {
			deadline, _ := req.Context().Deadline()
			req.Header.Set(deadlineHeader, deadline.Format(time.RFC3339Nano))
			return nil
		},
	})
	if err != nil {
		return err
	}
	for _, host := range o.Hosts {
		go func() {
			for n := 0; ; n++ {
				if _, err := client.Get(context.Background(), fmt.Sprintf("http://%s/%s/%d", host, o.Name, n)); err != nil {
					time.Sleep(250 * time.Millisecond)
				}
			}
		}()
	}
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

// A visit is one request as the site saw it. It ends before the answer is written.
type visit struct {
	replica    string // empty for robots.txt
	start, end time.Time
	// overdue says that its sender had given it up by then: one of the two was paused, by the test or by a busy machine.
	overdue bool
}

// A fleet is replicas, and one server that plays all their hosts.
type fleet struct {
	tb    testing.TB
	order order // what all replicas have in common
	// crawlDelay is asked for by the hosts whose names start with "slow".
	crawlDelay time.Duration

	mu       sync.Mutex
	replicas map[string]*replica
	visits   map[string][]*visit
	traps    map[string]func() // run during that replica's next request
}

type replica struct {
	order
	cmd *exec.Cmd
}

func newFleet(tb testing.TB, common order, crawlDelay time.Duration) *fleet {
	if testing.Short() {
		tb.Skip("runs real processes for some seconds")
	}
	f := &fleet{
		tb: tb, order: common, crawlDelay: crawlDelay,
		replicas: map[string]*replica{}, visits: map[string][]*visit{}, traps: map[string]func(){},
	}
	site := httptest.NewServer(f)
	tb.Cleanup(site.Close)
	f.order.Site = site.Listener.Addr().String()
	return f
}

func (f *fleet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v := &visit{start: time.Now()}
	if r.URL.Path != "/robots.txt" {
		v.replica = strings.Split(r.URL.Path, "/")[1]
	}
	f.mu.Lock()
	trap := f.traps[v.replica]
	delete(f.traps, v.replica)
	f.mu.Unlock()
	if trap != nil {
		trap()
	}
	v.end = time.Now()
	deadline, err := time.Parse(time.RFC3339Nano, r.Header.Get(deadlineHeader))
	if v.overdue = v.end.After(deadline); err != nil || deadline.IsZero() {
		f.tb.Errorf("%v came without its deadline", r.URL)
	}
	f.mu.Lock()
	f.visits[r.Host] = append(f.visits[r.Host], v)
	f.mu.Unlock()

	if v.replica != "" {
		_, _ = io.WriteString(w, "<html><title>Leek soup</title></html>")
	} else if strings.HasPrefix(r.Host, "slow") {
		fmt.Fprintf(w, "User-agent: *\nCrawl-delay: %g\n", f.crawlDelay.Seconds())
	}
}

func (f *fleet) start(name string, hosts []string) {
	r := &replica{order: f.order, cmd: exec.Command(os.Args[0])}
	r.Name, r.Hosts = name, hosts
	text, err := json.Marshal(r.order)
	must(f.tb, err)
	r.cmd.Env, r.cmd.Stderr = append(os.Environ(), orderVariable+"="+string(text), "GORACE=halt_on_error=1"), os.Stderr
	_, err = r.cmd.StdinPipe()
	must(f.tb, err)
	must(f.tb, r.cmd.Start())
	f.tb.Cleanup(func() {
		_ = r.cmd.Process.Kill()
		if err := r.cmd.Wait(); r.cmd.ProcessState.ExitCode() != -1 {
			f.tb.Errorf("replica %s ended by itself: %v", name, err)
		}
	})
	f.replicas[name] = r
}

// signalInMidRequest sends a signal to a replica while the site is answering it.
func (f *fleet) signalInMidRequest(name string, sig os.Signal) {
	process, sent := f.replicas[name].cmd.Process, make(chan error, 1)
	f.mu.Lock()
	f.traps[name] = func() { sent <- process.Signal(sig) }
	f.mu.Unlock()
	select {
	case err := <-sent:
		must(f.tb, err)
	case <-time.After(patience):
		f.tb.Fatalf("replica %s sends no request", name)
	}
}

// everybodyGetsATurn waits until, from now on, each replica has read a page of each of its hosts in time.
func (f *fleet) everybodyGetsATurn(when string) {
	f.tb.Helper()
	since := time.Now()
	eventually(f.tb, func() error {
		f.mu.Lock()
		defer f.mu.Unlock()
		for name, r := range f.replicas {
			for _, host := range r.Hosts {
				if !slices.ContainsFunc(f.visits[host], func(v *visit) bool { return v.replica == name && v.start.After(since) && !v.overdue }) {
					return fmt.Errorf("%s: replica %s gets no turn at %s", when, name, host)
				}
			}
		}
		return nil
	})
	f.tb.Logf("%s: every replica had a turn at each of its hosts within %v", when, time.Since(since).Round(100*time.Millisecond))
}

// A shortGap is a request that came too soon after another.
type shortGap struct {
	host          string
	before, after visit
}

func (g shortGap) String() string {
	return fmt.Sprintf("%s: %q came %v after %q", g.host, g.after.replica, g.after.start.Sub(g.before.end), g.before.replica)
}

// shortGaps leaves out the overdue requests, which no lease can cover, and fails
// the test if they are more than a fifth, or in a short run more than eight. A pause,
// by the test or by a busy machine, makes about one request of each host overdue.
func (f *fleet) shortGaps() (gaps []shortGap, requests int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	judged := 0
	for host, visits := range f.visits {
		requests += len(visits)
		slices.SortFunc(visits, func(a, b *visit) int { return a.start.Compare(b.start) })
		visits = slices.DeleteFunc(slices.Clone(visits), func(v *visit) bool { return v.overdue })
		judged += len(visits)
		for i := 1; i < len(visits); i++ {
			least := f.order.Gap
			if strings.HasPrefix(host, "slow") && visits[i].replica != "" { // whoever asks for robots.txt does not know its delay
				least = f.crawlDelay
			}
			if visits[i].start.Sub(visits[i-1].end) < least {
				gaps = append(gaps, shortGap{host, *visits[i-1], *visits[i]})
			}
		}
	}
	if overdue := requests - judged; overdue > max(requests/5, 8) {
		f.tb.Errorf("%d of %d requests came after their sender had given them up", overdue, requests)
	} else {
		f.tb.Logf("%d of %d requests were overdue", overdue, requests)
	}
	return gaps, requests
}
