package hostlimit_test

// Several gates on one store stand for several processes.

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

// A link is one process's way to a shared store. It can be slow or down, and shows the store's clock off ours.
type link struct {
	*hostlimit.Memory
	latency time.Duration
	down    atomic.Bool
	calls   atomic.Int64
	key     atomic.Pointer[string]
}

func (l *link) call(key string) error {
	l.calls.Add(1)
	l.key.Store(&key)
	time.Sleep(l.latency)
	if l.down.Load() {
		return errors.New("connection refused")
	}
	return nil
}

func (l *link) Load(ctx context.Context, key string) ([]byte, time.Time, error) {
	if err := l.call(key); err != nil {
		return nil, time.Time{}, err
	}
	record, now, err := l.Memory.Load(ctx, key)
	return record, now.Add(-time.Hour), err
}

func (l *link) CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (bool, error) {
	if err := l.call(key); err != nil {
		return false, err
	}
	return l.Memory.CompareAndSwap(ctx, key, prev, next, ttl)
}

func runShared(t *testing.T, play func(a, b rig, toA *link)) {
	t.Helper()
	run(t, hostlimit.Config{}, func(r rig) {
		toA := &link{Memory: hostlimit.NewMemory()}
		play(r.another(hostlimit.Config{Store: toA}), r.another(hostlimit.Config{Store: &link{Memory: toA.Memory}}), toA)
	})
}

func TestProcessesShareOnePaceFairly(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		store := hostlimit.NewMemory()
		for p, latency := range []time.Duration{0, time.Millisecond, 20 * time.Millisecond} {
			process := r.another(hostlimit.Config{Store: &link{Memory: store, latency: latency}})
			for range 30 {
				process.queue(r.Context(), fmt.Sprint(soup, p), nil)
			}
		}
		r.busy.Wait()
		log := r.Log()
		if took := log.Arrivals()[len(log)-1]; log.MinGap() < sec || took > 95*sec {
			r.Errorf("shortest gap %v; 90 requests took %v", log.MinGap(), took)
		}
		for _, path := range []string{"/0", "/1", "/2"} {
			if n := len(log[:45].Path(path)); n < 14 {
				r.Errorf("process %s had %d of the first 45 turns", path, n)
			}
		}
	})
}

func TestBatchYieldsAcrossProcesses(t *testing.T) {
	runShared(t, func(a, b rig, _ *link) {
		b.queue(b.Context(), soup+"p", nil)
		for range 3 {
			a.queue(hostlimit.AsBatch(a.Context()), soup+"b", nil)
		}
		for range 6 {
			b.queue(b.Context(), soup+"p", nil)
		}
		a.saw("p@0s p@1s p@2s p@3s b@4s p@5s p@6s p@7s b@8s b@9s")
	})
}

func TestStoreTraffic(t *testing.T) {
	runShared(t, func(a, _ rig, store *link) {
		a.must(a.get(a.Context(), soup))
		if n := store.calls.Load(); n > 3 {
			a.Errorf("an uncontended turn took %d calls", n)
		}
		a.must(a.gate.Hold(a.Context(), origin(soup), time.Hour))
		inAMinute := func(waiters int) int64 {
			ctx, cancel := context.WithCancel(a.Context())
			defer a.busy.Wait()
			defer cancel()
			before := store.calls.Load()
			for range waiters {
				a.queue(ctx, soup, context.Canceled)
			}
			time.Sleep(time.Minute + sec/2)
			return store.calls.Load() - before
		}
		if one, many := inAMinute(1), inAMinute(1000); many > one {
			a.Errorf("%d calls for a thousand waiters, %d for one", many, one)
		}
	})
}

func TestI13_SettingReachesWaitersInOtherProcesses(t *testing.T) {
	runShared(t, func(a, b rig, _ *link) {
		a.queue(a.Context(), soup+"a", nil)
		a.must(a.gate.SetHost(a.Context(), "soup.example", hostlimit.Setting{Gap: time.Hour}))
		b.queue(b.Context(), soup+"b", hostlimit.ErrOff)
		b.queue(b.Context(), soup+"c", hostlimit.ErrOff)
		time.Sleep(time.Minute + sec/2)
		a.must(a.gate.SetHost(a.Context(), "soup.example", hostlimit.Setting{Off: true}))
		began := time.Now()
		if b.saw("a@0s"); time.Since(began) > sec {
			a.Errorf("the waiters left after %v", time.Since(began))
		}
		time.Sleep(1000 * time.Hour)
		b.queue(b.Context(), soup+"d", hostlimit.ErrOff)
	})
}

func TestGapStartsWhenADeadProcesssLeaseLapses(t *testing.T) {
	runShared(t, func(a, b rig, toA *link) {
		a.Handle("/a", ft.Slow(2*sec, ft.Status(200)))
		a.queue(a.Context(), soup+"a", nil)
		toA.down.Store(true)
		b.queue(b.Context(), soup+"b", nil)
		b.saw("a@0s b@32s")
	})
}

func TestDeadProcesssTicketLapses(t *testing.T) {
	runShared(t, func(a, b rig, toA *link) {
		b.queue(b.Context(), soup+"a", nil)
		a.queue(a.Context(), soup+"never", hostlimit.ErrUnavailable)
		toA.down.Store(true)
		b.queue(b.Context(), soup+"b", nil)
		b.busy.Wait()
		if at := b.Log().Arrivals(); len(at) != 2 || at[1] > 5*sec {
			b.Errorf("arrivals %v", at)
		}
	})
}

func TestOutageShutsTheGateAndLosesNoDebt(t *testing.T) {
	runShared(t, func(a, b rig, toA *link) {
		a.Handle("/a", ft.Slow(2*sec, ft.Status(503, "Retry-After", "100")))
		a.queue(a.Context(), soup+"a", nil)
		a.queue(a.Context(), soup+"never", hostlimit.ErrUnavailable)
		toA.down.Store(true)
		time.Sleep(10 * sec)
		a.queue(a.Context(), soup+"never", hostlimit.ErrUnavailable)
		a.queue(a.Context(), "https://tart.example/never", hostlimit.ErrUnavailable)
		toA.down.Store(false)
		b.queue(b.Context(), soup+"b", nil)
		time.Sleep(sec)
		a.queue(a.Context(), soup+"c", nil)
		a.saw("a@0s b@1m42s c@1m43s")
	})
}

// spoil rewrites the record that was last used.
func (l *link) spoil(r rig, change func([]byte) []byte) {
	key := *l.key.Load()
	record, _, _ := l.Memory.Load(r.Context(), key)
	if ok, _ := l.Memory.CompareAndSwap(r.Context(), key, record, change(slices.Clone(record)), 0); !ok {
		r.Fatal("could not spoil the record")
	}
}

func TestDamagedRecordCountsAsACoolDown(t *testing.T) {
	for i := range 24 {
		runShared(t, func(a, _ rig, store *link) {
			a.queue(a.Context(), soup+"a", nil)
			store.spoil(a, func(record []byte) []byte {
				if i%2 == 0 {
					return record[:1+i]
				}
				record[i] ^= 0x10
				return record
			})
			a.queue(a.Context(), soup+"b", nil)
			a.saw("a@0s b@15m0s")
		})
	}
}

func TestRecordOfANewerFormatIsLeftAlone(t *testing.T) {
	runShared(t, func(a, _ rig, store *link) {
		a.queue(a.Context(), soup+"a", nil)
		newer := binary.BigEndian.AppendUint32([]byte{2, 7}, crc32.ChecksumIEEE([]byte{2, 7}))
		store.spoil(a, func([]byte) []byte { return newer })
		time.Sleep(time.Hour)
		for range 2 {
			if err := a.get(a.Context(), soup); !errors.Is(err, hostlimit.ErrUnavailable) || !strings.Contains(err.Error(), "upgrade") {
				a.Errorf("err = %v", err)
			}
		}
		synctest.Wait()
		a.saw("a@0s")
	})
}

func TestBotsWithOtherNamesAreApart(t *testing.T) {
	runShared(t, func(a, b rig, store *link) {
		a.must(a.gate.SetHost(a.Context(), soup, hostlimit.Setting{Off: true}))
		b.another(hostlimit.Config{Store: store, Namespace: "OtherBot"}).queue(b.Context(), soup+"a", nil)
		b.saw("a@0s")
	})
}
