package diskstore

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// sweepBatch bounds how long a sweep keeps the database from a host's turn.
const sweepBatch = 4096

// Load implements hostlimit.Store. In place of a damaged record it returns one
// that no reader understands, so that damage never looks like a host that is owed nothing.
func (s *Store) Load(_ context.Context, key string) (record []byte, now time.Time, err error) {
	err = s.records.view(func(hosts *bolt.Bucket) {
		now = time.Now()
		record = bytes.Clone(unpack(hosts.Get([]byte(key)), now))
	})
	return record, now, s.wrap("read a host's record in", err)
}

// CompareAndSwap implements hostlimit.Store. It returns once the record is synced to disk.
func (s *Store) CompareAndSwap(_ context.Context, key string, prev, next []byte, ttl time.Duration) (swapped bool, err error) {
	if key == "" || len(key) > bolt.MaxKeySize { // it would fail all that are committed with it
		return false, fmt.Errorf("diskstore: a key of %d bytes cannot be stored", len(key))
	}
	swapped, err = s.records.swap(&swap{key: []byte(key), prev: prev, next: next, ttl: ttl})
	return swapped, s.wrap("write a host's record in", err)
}

type records struct {
	db       *bolt.DB
	makeRoom func()

	mu      sync.Mutex
	pending []*swap // the first of them commits them all
	writing bool
}

type swap struct {
	key, prev, next []byte
	ttl             time.Duration

	wake    chan struct{} // closed when it is done, or has to commit
	done    bool
	swapped bool
	err     error
}

func openRecords(path string) (*records, error) {
	db, err := openDatabase(path)
	return &records{db: db}, err
}

// swap commits s together with all that arrive while the commit before is being
// synced, so that many hosts share the cost of a sync and one alone waits for nothing.
func (r *records) swap(s *swap) (bool, error) {
	s.wake = make(chan struct{})
	r.mu.Lock()
	r.pending = append(r.pending, s)
	if r.writing {
		r.mu.Unlock()
		if <-s.wake; s.done {
			return s.swapped, s.err
		}
		r.mu.Lock()
	}
	batch := r.pending
	r.pending, r.writing = nil, true
	r.mu.Unlock()

	err := r.commit(batch)
	if err != nil && !errors.Is(err, errDamaged) && !errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
		r.makeRoom() // the disk may be full, and a record matters more than any page
		err = r.commit(batch)
	}
	for _, each := range batch {
		each.done, each.swapped, each.err = true, each.swapped && err == nil, err
		if each != s {
			close(each.wake)
		}
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.writing = len(r.pending) > 0; r.writing {
		close(r.pending[0].wake)
	}
	return s.swapped, s.err
}

func (r *records) commit(batch []*swap) error {
	return r.update(func(hosts *bolt.Bucket) error {
		now := time.Now()
		for _, s := range batch {
			if s.swapped = bytes.Equal(unpack(hosts.Get(s.key), now), s.prev); s.swapped {
				if err := hosts.Put(s.key, pack(s.next, now, s.ttl)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// sweep deletes the records that have ended. What it cannot delete waits for the next sweep.
func (r *records) sweep() {
	for from := []byte{}; from != nil; {
		var ended [][]byte
		now := time.Now()
		err := r.view(func(hosts *bolt.Bucket) {
			c := hosts.Cursor()
			key, value := c.Seek(from)
			for n := 0; key != nil && n < sweepBatch; n++ {
				if unpack(value, now) == nil {
					ended = append(ended, bytes.Clone(key))
				}
				key, value = c.Next()
			}
			from = bytes.Clone(key)
		})
		if err != nil || len(ended) > 0 && r.deleteEnded(ended, now) != nil {
			return
		}
	}
}

func (r *records) deleteEnded(keys [][]byte, now time.Time) error {
	return r.update(func(hosts *bolt.Bucket) error {
		for _, key := range keys {
			if unpack(hosts.Get(key), now) != nil {
				continue // written again meanwhile
			}
			if err := hosts.Delete(key); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *records) view(read func(hosts *bolt.Bucket)) error {
	return guard(func() error {
		return r.db.View(func(tx *bolt.Tx) error {
			read(tx.Bucket(hostsBucket))
			return nil
		})
	})
}

func (r *records) update(write func(hosts *bolt.Bucket) error) error {
	return guard(func() error {
		return r.db.Update(func(tx *bolt.Tx) error { return write(tx.Bucket(hostsBucket)) })
	})
}

const endSize = 8

// pack puts a record behind its end, in Unix milliseconds or zero for none, and seals both.
func pack(record []byte, now time.Time, ttl time.Duration) []byte {
	var end int64
	if ttl != 0 {
		end = now.Add(ttl).UnixMilli() + 1 // never early
	}
	b := binary.BigEndian.AppendUint64(make([]byte, 0, endSize+len(record)+sealSize), uint64(end))
	b = append(b, record...)
	return seal(b, b)
}

// unpack returns the record in a stored value, or nil if there is none or it has ended.
func unpack(value []byte, now time.Time) []byte {
	if value == nil {
		return nil
	}
	b, ok := unseal(value)
	if !ok || len(b) <= endSize {
		return []byte("damaged")
	}
	if end := int64(binary.BigEndian.Uint64(b)); end != 0 && end <= now.UnixMilli() {
		return nil
	}
	return b[endSize:]
}
