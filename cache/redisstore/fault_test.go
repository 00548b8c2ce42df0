//go:build unix

package redisstore_test

import (
	"errors"
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/redistest"
)

const fleetSize = 8

// hostsOf returns a replica's share of 200 hosts: four that all want, and of the others those that it shares with one more.
func hostsOf(replica int) (hosts []string) {
	for h := range 200 {
		if h < 4 {
			hosts = append(hosts, fmt.Sprintf("busy%d.example", h))
		} else if h%fleetSize == replica || (h+1)%fleetSize == replica {
			hosts = append(hosts, fmt.Sprintf("slow%d.example", h))
		}
	}
	return hosts
}

func TestR6_FleetKeepsOnePaceThroughKillsPausesAndRestarts(t *testing.T) {
	// What is written outlives a kill without a sync, which on a busy disk would stall every round trip.
	server := redistest.Start(t, "--appendonly", "yes", "--appendfsync", "no")
	f := newFleet(t, order{Redis: server.URL(), Gap: 250 * time.Millisecond}, 2*time.Second)
	for i := range fleetSize {
		f.start(fmt.Sprint("r", i), hostsOf(i))
	}
	f.everybodyGetsATurn("at the start")

	for i := range 5 {
		name := fmt.Sprint("r", i)
		f.signalInMidRequest(name, syscall.SIGKILL)
		delete(f.replicas, name)
		f.start(name+"-again", hostsOf(i))
	}
	f.everybodyGetsATurn("after five kills")

	const paused = "r7"
	f.signalInMidRequest(paused, syscall.SIGSTOP)
	time.Sleep(replicaTimeout + 3*time.Second)
	must(t, f.replicas[paused].cmd.Process.Signal(syscall.SIGCONT))
	f.everybodyGetsATurn("after a pause")

	server.Kill()
	time.Sleep(300 * time.Millisecond)
	server.Restart()
	f.everybodyGetsATurn("after Redis came back with its data")

	wiped := time.Now()
	server.Wipe()
	server.Restart()
	f.everybodyGetsATurn("after Redis came back empty")

	gaps, requests := f.shortGaps()
	excused := map[string]visit{}
	for _, g := range gaps {
		// One request for each host may be out of step, and so close to both of its neighbours.
		if stray, ok := excused[g.host]; !ok && g.after.start.After(wiped) {
			excused[g.host] = g.after
		} else if g.before != stray {
			t.Error("short gap at", g)
		}
	}
	t.Logf("%d requests; %d hosts saw a short gap when Redis lost its data", requests, len(excused))
}

func TestR6_FleetGoesByTheStoresClock(t *testing.T) {
	for _, offset := range []time.Duration{time.Hour, -time.Hour} {
		t.Run(offset.String(), func(t *testing.T) {
			f := newFleet(t, order{Redis: redistest.Start(t).URL(), Gap: 100 * time.Millisecond, ClockOffset: offset}, 300*time.Millisecond)
			for _, name := range []string{"a", "b", "c"} {
				f.start(name, []string{"busy.example", "slow.example"})
			}
			f.everybodyGetsATurn("at the start")
			f.signalInMidRequest("a", syscall.SIGKILL)
			delete(f.replicas, "a")
			f.everybodyGetsATurn("after a kill") // its lease has to lapse, by that clock
			if gaps, _ := f.shortGaps(); len(gaps) > 0 {
				t.Error("short gaps:", gaps)
			}
		})
	}
}

func TestHungRedisIsAnErrorAndLosesNoDebt(t *testing.T) {
	t.Parallel()
	server, site := redistest.Start(t), soupSite()
	site.Handle("/busy", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		server.Signal(syscall.SIGSTOP) // so the end of this turn cannot be written
		fetchertest.Status(http.StatusTooManyRequests, "Retry-After", "3600").ServeHTTP(w, r)
	}))
	store, err := redisstore.Open(server.URL(), redisstore.Config{Timeout: 300 * time.Millisecond})
	must(t, err)
	defer store.Close()
	gate, err := hostlimit.NewTransport(site, hostlimit.Config{Store: store})
	must(t, err)
	defer gate.Close()

	eventually(t, func() error { return pass(t.Context(), gate, "https://soup.example/busy") })
	if err := pass(t.Context(), gate, "https://stew.example/"); !errors.Is(err, hostlimit.ErrUnavailable) {
		t.Errorf("while it hangs: %v", err)
	}
	server.Signal(syscall.SIGCONT)
	other := newGate(t, connect(t, server), time.Second)
	eventually(t, func() error {
		if status, err := other.Host(t.Context(), soup); time.Until(status.HeldUntil) < 58*time.Minute {
			return fmt.Errorf("another process sees %+v, %w", status, err)
		}
		return nil
	})
}

// BenchmarkFleetOnOneHost reports what share of the permitted rate eight processes get, and how evenly.
func BenchmarkFleetOnOneHost(b *testing.B) {
	const host = "busy.example"
	for _, gap := range []time.Duration{20 * time.Millisecond, 100 * time.Millisecond, time.Second} {
		b.Run(gap.String(), func(b *testing.B) {
			f := newFleet(b, order{Redis: redistest.Start(b).URL(), Gap: gap}, 0)
			for i := range fleetSize {
				f.start(fmt.Sprint("r", i), []string{host})
			}
			f.everybodyGetsATurn("at the start")
			_, first := f.shortGaps()
			for b.Loop() {
				time.Sleep(max(5*time.Second, (2*fleetSize+1)*gap+gap/2))
			}
			if gaps, _ := f.shortGaps(); len(gaps) > 0 {
				b.Fatal("short gaps:", gaps)
			}
			f.mu.Lock()
			defer f.mu.Unlock()
			visits, turns := f.visits[host][first:], map[string]int{}
			for _, v := range visits {
				turns[v.replica]++
			}
			fewest := len(visits)
			for name := range f.replicas {
				fewest = min(fewest, turns[name])
			}
			took := visits[len(visits)-1].start.Sub(visits[0].start)
			b.ReportMetric(100*float64(len(visits)-1)*gap.Seconds()/took.Seconds(), "%permitted")
			b.ReportMetric(100*float64(fewest*fleetSize)/float64(len(visits)), "%fair-share-of-last")
			b.ReportMetric(0, "ns/op")
		})
	}
}
