// Package diskstore keeps a bot's pages, robots.txt files and hosts' records in
// a folder, so that its promises hold across a restart or a crash.
//
// A [Store] is both a cache.Store and a hostlimit.Store. The records are in a
// bbolt database. Each page is a file of its own, because bbolt would keep the
// bytes of a deleted page in its free space.
package diskstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// sweepEvery is how often records that have ended are deleted. Pages go on time.
const sweepEvery = time.Minute

// ErrLocked is what [Open] fails with while another Store has the folder.
var ErrLocked = errors.New("another process is using it: give each its own folder, or share state through Redis")

// Config sets up a [Store]. The zero value is ready to use.
type Config struct {
	// MaxBytes bounds the space that pages take; the least recently used go first.
	// Hosts' records are not counted and never evicted. The default is 1 GiB.
	MaxBytes int64
}

// A Store is a folder that one process has opened. It is safe for concurrent use.
type Store struct {
	dir     string
	pages   *pages
	records *records

	stop    chan struct{}
	sweeper sync.WaitGroup
	close   func() error
}

// Open opens the store in dir, and makes it if there is none. What it creates is
// private to the user. It deletes the pages whose time ended while it was closed.
// If the folder is in use, it fails with [ErrLocked] within a second.
func Open(dir string, c Config) (*Store, error) {
	switch {
	case dir == "":
		return nil, errors.New("diskstore: no folder given")
	case c.MaxBytes < 0:
		return nil, errors.New("diskstore: MaxBytes is negative")
	}
	s := &Store{dir: dir, stop: make(chan struct{})}
	if err := s.open(cmp.Or(c.MaxBytes, 1<<30)); err != nil {
		return nil, s.wrap("open", err)
	}
	s.sweeper.Go(s.sweep)
	s.close = sync.OnceValue(func() error {
		close(s.stop)
		s.sweeper.Wait()
		s.pages.close()
		return s.wrap("close", s.records.db.Close())
	})
	return s, nil
}

func (s *Store) open(maxBytes int64) error {
	dir, err := filepath.Abs(s.dir) // the process may change its directory later
	if err != nil {
		return err
	}
	if err = os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// The database comes first: its lock is the lock of the whole folder.
	if s.records, err = openRecords(filepath.Join(dir, "hosts.db")); err != nil {
		return err
	}
	if s.pages, err = openPages(filepath.Join(dir, "pages"), maxBytes); err != nil {
		_ = s.records.db.Close()
		return err
	}
	s.records.makeRoom = s.pages.shed
	return nil
}

// Close releases the folder. Everything is on disk already.
func (s *Store) Close() error { return s.close() }

func (s *Store) sweep() {
	tick := time.NewTicker(sweepEvery)
	defer tick.Stop()
	for {
		s.records.sweep()
		s.pages.retryRemovals()
		select {
		case <-tick.C:
		case <-s.stop:
			return
		}
	}
}

func (s *Store) wrap(verb string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("diskstore: %s %s: %w", verb, s.dir, err)
}
