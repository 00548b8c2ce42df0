package redisstore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// scanCount keys are looked at in one round of making room, for at most scanRounds.
	scanCount  = 256
	scanRounds = 16
)

var errFull = errors.New("the server is full, and not with pages that could make room: give it more memory, or raise MaxBytes")

// Get implements cache.Store.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	value, err := s.client.Get(ctx, s.pagePrefix+key).Bytes()
	if errors.Is(err, redis.Nil) {
		return nil, nil
	}
	if err != nil {
		return nil, wrap("read a page", err)
	}
	return value, nil
}

// Delete implements cache.Store.
func (s *Store) Delete(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	return wrap("delete a page", s.client.Del(ctx, s.pagePrefix+key).Err())
}

// Set implements cache.Store, in one round trip while there is room. Past
// [Config.MaxBytes] it deletes other pages, and fails if that is not enough.
func (s *Store) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	if ttl < time.Millisecond {
		return s.Delete(ctx, key)
	}
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	key = s.pagePrefix + key

	excess, stored, err := s.put(ctx, key, value, ttl)
	if err == nil && excess > 0 {
		if err = s.makeRoom(ctx, key, excess); err == nil && !stored {
			_, stored, err = s.put(ctx, key, value, ttl)
		}
	}
	if errors.Is(err, errFull) || err == nil && !stored {
		err = cmp.Or(s.client.Del(ctx, key).Err(), errFull)
	}
	if err == nil {
		s.reaper.watch(key, ttl)
	}
	return wrap("write a page", err)
}

// put writes a page, and returns by how much its server is then over the limit.
func (s *Store) put(ctx context.Context, key string, value []byte, ttl time.Duration) (excess int64, stored bool, err error) {
	pipe := s.client.Pipeline()
	set := pipe.Set(ctx, key, value, ttl.Truncate(time.Millisecond))
	info := pipe.Eval(ctx, "return redis.call('INFO', 'memory')", []string{key}) // the key picks a cluster's node
	_, err = pipe.Exec(ctx)
	refused := redis.HasErrorPrefix(set.Err(), "OOM")
	if refused {
		err = info.Err()
	}
	if err != nil {
		return 0, false, err
	}
	text, _ := info.Text()
	m := parseMemory(text)
	if limit := cmp.Or(s.maxBytes, m.max/4*3, m.machine/2); limit > 0 {
		excess = m.used - limit
	}
	if refused {
		excess = max(excess, m.used-m.max) + int64(len(value))
	}
	return excess, !refused, nil
}

// A shedder remembers how far the search for pages to delete has come on each server.
type shedder struct {
	mu      sync.Mutex
	cursors map[string]uint64
}

// makeRoom deletes pages other than keep on the server that holds keep.
func (s *Store) makeRoom(ctx context.Context, keep string, bytes int64) error {
	var server redis.Cmdable = s.client
	addr := ""
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		node, err := cluster.MasterForKey(ctx, keep)
		if err != nil {
			return err
		}
		server, addr = node, node.Options().Addr
	}
	s.shed.mu.Lock()
	cursor := s.shed.cursors[addr]
	s.shed.mu.Unlock()
	defer func() {
		s.shed.mu.Lock()
		defer s.shed.mu.Unlock()
		s.shed.cursors[addr] = cursor
	}()

	pattern := globQuoter.Replace(s.pagePrefix) + "*"
	for round, laps := 0, 0; round < scanRounds && laps < 2; round++ {
		// A call that finds none of our keys among other data is followed by a wider one.
		keys, next, err := server.Scan(ctx, cursor, pattern, int64(scanCount*(1+round))).Result()
		if err != nil {
			return err
		}
		if cursor = next; cursor == 0 {
			laps++
		}
		freed, err := dropCostliest(ctx, server, slices.DeleteFunc(keys, func(k string) bool { return k == keep }), bytes)
		if bytes -= freed; err != nil || bytes <= 0 {
			return err
		}
	}
	return errFull
}

var globQuoter = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// dropCostliest frees about that many bytes. It starts with the pages that would
// take the most room for the longest time, which spares robots.txt files and
// the pages that a promise keeps for half an hour.
func dropCostliest(ctx context.Context, server redis.Cmdable, keys []string, bytes int64) (freed int64, err error) {
	type page struct {
		key  string
		size *redis.IntCmd
		ttl  *redis.DurationCmd
	}
	pages := make([]page, len(keys))
	pipe := server.Pipeline()
	for i, key := range keys {
		pages[i] = page{key, pipe.StrLen(ctx, key), pipe.PTTL(ctx, key)}
	}
	if _, err := pipe.Exec(ctx); err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return 0, err
	}
	cost := func(p page) float64 { return float64(p.size.Val()) * p.ttl.Val().Seconds() }
	slices.SortFunc(pages, func(a, b page) int { return cmp.Compare(cost(b), cost(a)) })
	for i, p := range pages {
		// Going on to an eighth of them spreads the cost of this search over the writes that follow.
		if freed >= bytes && i >= len(pages)/8 {
			break
		}
		pipe.Del(ctx, p.key)
		freed += p.size.Val()
	}
	_, err = pipe.Exec(ctx)
	return freed, err
}
