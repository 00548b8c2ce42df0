package redisstore

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// ErrEvicts marks a server that may evict hosts' records, and with them their cool-downs.
var ErrEvicts = errors.New("the server may evict hosts' records")

// How long a check of the servers' eviction policy holds.
const (
	recheckPassed = 30 * time.Second
	recheckFailed = time.Second
)

type policyCheck struct {
	mu      sync.Mutex
	checked bool
	verdict error
	due     time.Time
}

// checkPolicy returns an error unless the servers keep what they are given.
// Once there is a verdict, one caller renews it while the others go by the old one.
func (s *Store) checkPolicy(ctx context.Context) error {
	p := &s.policy
	p.mu.Lock()
	verdict, holds := p.verdict, p.checked && time.Now().Before(p.due)
	if !holds {
		p.due = time.Now().Add(recheckFailed)
	}
	p.mu.Unlock()
	if holds {
		return verdict
	}

	verdict, err := s.askPolicy(ctx)
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case verdict != nil:
		p.checked, p.verdict = true, verdict
	case err == nil:
		p.checked, p.verdict, p.due = true, nil, time.Now().Add(recheckPassed)
	case !p.checked:
		return err
	}
	return p.verdict // so a shard that is down does not stop the hosts of the others
}

// askPolicy uses INFO, because hosted servers rarely allow CONFIG.
func (s *Store) askPolicy(ctx context.Context) (verdict, err error) {
	var mu sync.Mutex
	ask := func(ctx context.Context, server redis.Cmdable) error {
		info, err := server.Info(ctx, "memory").Result()
		mu.Lock()
		defer mu.Unlock()
		if m := parseMemory(info); m.max > 0 && m.policy != "noeviction" {
			verdict = fmt.Errorf("%w: its maxmemory-policy is %s; set it to noeviction (old pages are dropped all the same)", ErrEvicts, m.policy)
		} else if redis.HasErrorPrefix(err, "NOPERM") {
			verdict = fmt.Errorf("%w: allow this user the INFO command, so that it can tell: %w", ErrEvicts, err)
		}
		return err
	}
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		err = cluster.ForEachMaster(ctx, func(ctx context.Context, c *redis.Client) error { return ask(ctx, c) })
	} else {
		err = ask(ctx, s.client)
	}
	return verdict, err
}

// memory is what INFO says of a server's memory.
type memory struct {
	used, max, machine int64
	policy             string
}

func parseMemory(info string) (m memory) {
	for line := range strings.Lines(info) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), ":"); name {
		case "used_memory":
			m.used, _ = strconv.ParseInt(value, 10, 64)
		case "maxmemory":
			m.max, _ = strconv.ParseInt(value, 10, 64)
		case "total_system_memory":
			m.machine, _ = strconv.ParseInt(value, 10, 64)
		case "maxmemory_policy":
			m.policy = value
		}
	}
	return m
}
