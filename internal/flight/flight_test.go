package flight_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/internal/flight"
	"github.com/politefetch/politefetch/internal/trip"
)

type answer struct {
	n      int
	joined bool
	err    error
}

// A host numbers its downloads. Each waits for a turn, as at the gate, and then takes a second.
type host struct {
	flight.Group[int]
	queue     time.Duration
	downloads atomic.Int32
	cancelled atomic.Int32
}

func (h *host) download(ctx context.Context) (int, error) {
	n, info := int(h.downloads.Add(1)), trip.From(ctx)
	turn := time.Now().Add(h.queue)
	if !info.Deadline.IsZero() && turn.After(info.Deadline) {
		time.Sleep(time.Millisecond)
		return 0, trip.ErrNoTurn
	}
	info.Progress.Queued(turn)
	for _, wait := range []time.Duration{h.queue, time.Second} {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			h.cancelled.Add(1)
			return 0, ctx.Err()
		}
		info.Progress.Started(time.Now())
	}
	return n, nil
}

func (h *host) start(ctx context.Context) <-chan answer {
	done := make(chan answer, 1)
	go func() {
		n, joined, err := h.Do(ctx, "key", h.download)
		done <- answer{n, joined, err}
	}()
	synctest.Wait()
	return done
}

func want(t *testing.T, done <-chan answer, want answer) {
	t.Helper()
	if got := <-done; got.n != want.n || got.joined != want.joined || !errors.Is(got.err, want.err) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func within(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

func TestCallersShareOnlyWhatIsUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var h host
		first, second := h.start(context.Background()), h.start(t.Context())
		want(t, first, answer{n: 1})
		want(t, second, answer{n: 1, joined: true})
		want(t, h.start(t.Context()), answer{n: 2})
	})
}

func TestDownloadEndsWithItsLastWaiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var h host
		first, second := h.start(within(t, 100*time.Millisecond)), h.start(within(t, 200*time.Millisecond))
		want(t, first, answer{err: context.DeadlineExceeded})
		if synctest.Wait(); h.cancelled.Load() != 0 {
			t.Error("it ended with the first")
		}
		want(t, second, answer{joined: true, err: context.DeadlineExceeded})
		want(t, h.start(t.Context()), answer{n: 2})
		if h.cancelled.Load() != 1 {
			t.Error("it did not end with the last")
		}
	})
}

func TestNobodyInheritsADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := host{queue: time.Minute}
		hasty, patient := h.start(within(t, time.Second)), h.start(t.Context())
		want(t, hasty, answer{err: trip.ErrNoTurn})
		want(t, patient, answer{n: 2})
	})
}

func TestHastyCallerDoesNotJoinALongQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, began := host{queue: time.Minute}, time.Now()
		patient := h.start(t.Context())
		want(t, h.start(within(t, 30*time.Second)), answer{err: trip.ErrNoTurn})
		if took := time.Since(began); took > time.Second {
			t.Errorf("it was refused after %v", took)
		}
		want(t, h.start(t.Context()), answer{n: 1, joined: true})
		want(t, patient, answer{n: 1})
	})
}

func TestPersonDoesNotWaitBehindABatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := host{queue: time.Minute}
		asBatch := trip.With(t.Context(), trip.Info{Batch: true})
		batch, person, later := h.start(asBatch), h.start(t.Context()), h.start(asBatch)
		want(t, batch, answer{n: 1})
		want(t, person, answer{n: 2})
		want(t, later, answer{n: 2, joined: true})
	})
}

func TestDeadlineInTheQueueIsNotTheHostsFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g flight.Group[int]
		_, _, err := g.Do(within(t, time.Second), "key", func(ctx context.Context) (int, error) {
			trip.From(ctx).Progress.Queued(time.Now())
			<-ctx.Done()
			return 0, ctx.Err()
		})
		if !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, trip.ErrNoTurn) || !errors.Is(err, trip.ErrOurs) {
			t.Errorf("err = %v", err)
		}
	})
}

func TestResultThatNobodyTakesIsDiscarded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		discarded := make(chan int)
		g := flight.Group[int]{Discard: func(n int) { discarded <- n }}
		_, _, err := g.Do(within(t, time.Second), "key", func(context.Context) (int, error) {
			time.Sleep(time.Minute)
			return 7, nil
		})
		if n := <-discarded; err == nil || n != 7 {
			t.Errorf("err = %v, discarded %d", err, n)
		}
	})
}

func TestContextLivesUntilAbort(t *testing.T) {
	var g flight.Group[context.Context]
	ctx, _, _ := g.Do(t.Context(), "key", func(ctx context.Context) (context.Context, error) { return ctx, nil })
	if ctx.Err() != nil {
		t.Error("it ended with the download")
	}
	if flight.Abort(ctx); ctx.Err() == nil {
		t.Error("it outlived Abort")
	}
}

func TestPanicReachesTheCallerThatStartedItAndFailsTheOthers(t *testing.T) {
	for _, cancellable := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			var h host
			ctx := context.Background()
			if cancellable {
				ctx = t.Context()
			}
			recovered := make(chan bool, 1)
			go func() {
				defer func() { recovered <- recover() != nil }()
				_, _, _ = h.Do(ctx, "key", func(context.Context) (int, error) {
					time.Sleep(time.Second)
					panic("a bug below")
				})
			}()
			synctest.Wait()
			if got := <-h.start(t.Context()); got.err == nil || !<-recovered {
				t.Errorf("the other caller got %+v, or the first no panic", got)
			}
			want(t, h.start(t.Context()), answer{n: 1})
		})
	}
}
