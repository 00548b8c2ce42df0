package redisstore

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/politefetch/politefetch/cache/internal/expiring"
)

const (
	// reapWithin is the longest ttl that is watched. It covers the pages that a promise wants gone on time.
	reapWithin = time.Hour
	// reapKeys is how many keys are watched at once. Redis finds the rest by itself.
	reapKeys = 100_000
	// reapAfter lets the server's clock catch up, and again gathers keys into one round trip.
	reapAfter = 200 * time.Millisecond
)

// A reaper looks up each page that this process wrote when its time has ended,
// which makes Redis free it. Left alone, Redis hides it at once but may take
// minutes to come upon it. Unlike DEL, a look-up spares a newer page under that key.
type reaper struct {
	client  redis.UniversalClient
	timeout time.Duration
	watched *expiring.LRU[string]

	mu    sync.Mutex
	ended []string
}

func newReaper(client redis.UniversalClient, timeout time.Duration) *reaper {
	r := &reaper{client: client, timeout: timeout}
	r.watched = expiring.New(reapKeys, r.add)
	return r
}

func (r *reaper) watch(key string, ttl time.Duration) {
	if ttl <= reapWithin {
		r.watched.Add(key, key, 1, ttl+reapAfter)
	}
}

func (r *reaper) add(key string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended = append(r.ended, key); len(r.ended) == 1 {
		time.AfterFunc(reapAfter, r.reap)
	}
}

func (r *reaper) reap() {
	r.mu.Lock()
	ended := r.ended
	r.ended = nil
	r.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), r.timeout)
	defer cancel()
	pipe := r.client.Pipeline()
	for _, key := range ended {
		pipe.Exists(ctx, key)
	}
	_, _ = pipe.Exec(ctx) // if it fails, Redis frees them later
}
