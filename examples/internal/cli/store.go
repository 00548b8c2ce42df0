package cli

import (
	"github.com/redis/go-redis/v9/logging"

	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
)

// openStore returns the store that -state or -redis names, or nil for memory.
func (f *Flags) openStore() (store fetcher.Store, closeStore func(), err error) {
	switch {
	case f.State != "" && f.Redis != "":
		return nil, nil, Usagef("give -state or -redis, not both")
	case f.State != "":
		s, err := diskstore.Open(f.State, diskstore.Config{})
		if err != nil {
			return nil, nil, err
		}
		return s, func() { _ = s.Close() }, nil
	case f.Redis != "":
		logging.Disable() // the client would print each failed dial, which our errors report already
		s, err := redisstore.Open(f.Redis, redisstore.Config{})
		if err != nil {
			return nil, nil, Usagef("-redis: %w", err)
		}
		return s, func() { _ = s.Close() }, nil
	}
	return nil, func() {}, nil
}
