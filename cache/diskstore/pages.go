package diskstore

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/politefetch/politefetch/cache/internal/expiring"
)

const (
	blockSize = 4096     // what a file's size is rounded up to
	shedBytes = 32 << 20 // how much room pages give up when a record cannot be written
	unready   = ".tmp"   // ends the name of a file that is being written
)

// Get implements cache.Store. A damaged page is an error, and is deleted.
func (s *Store) Get(_ context.Context, key string) ([]byte, error) {
	value, err := s.pages.get(idOf(key))
	return value, s.wrap("read a page in", err)
}

// Set implements cache.Store. The page survives a crash of the process; after
// one of the machine it may be missing.
func (s *Store) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	return s.wrap("write a page in", s.pages.set(idOf(key), value, ttl))
}

// Delete implements cache.Store.
func (s *Store) Delete(ctx context.Context, key string) error { return s.Set(ctx, key, nil, 0) }

// pages is a folder with one file for each value. The names say all that the
// index needs, so there is no second copy of it to fall out of step.
type pages struct {
	dir      string
	maxBytes int64
	index    *expiring.LRU[string] // id to file name
	serial   atomic.Int64
	closed   atomic.Bool

	mu    sync.Mutex
	stuck []string // files that could not be removed: Windows refuses while one is being read
}

// A pageFile is what a file's name says.
type pageFile struct {
	id     string
	serial int64 // the order of writing
	end    int64 // Unix milliseconds
	size   int64
}

const idSize = 16

func idOf(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:idSize])
}

func (f pageFile) name() string { return fmt.Sprintf("%s-%d-%d-%d", f.id, f.serial, f.end, f.size) }

func (f pageFile) space() int64 { return (f.size + blockSize - 1) / blockSize * blockSize }

func parseName(name string) (f pageFile, ok bool) {
	parts := strings.Split(name, "-")
	if len(parts) != 4 || len(parts[0]) != 2*idSize {
		return f, false
	}
	f.id = parts[0]
	for i, n := range []*int64{&f.serial, &f.end, &f.size} {
		u, err := strconv.ParseUint(parts[i+1], 10, 60)
		if err != nil {
			return f, false
		}
		*n = int64(u)
	}
	return f, f.name() == name
}

func openPages(dir string, maxBytes int64) (*pages, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	p := &pages{dir: dir, maxBytes: maxBytes}
	p.index = expiring.New(maxBytes, p.remove)
	var files []pageFile
	for _, e := range entries {
		name, halfWritten := strings.CutSuffix(e.Name(), unready)
		switch f, ours := parseName(name); {
		case !ours:
		case halfWritten:
			p.remove(e.Name())
		default:
			files = append(files, f)
		}
	}
	// A crash can leave two files for one key. The later one replaces the earlier.
	slices.SortFunc(files, func(a, b pageFile) int { return cmp.Compare(a.serial, b.serial) })
	for _, f := range files {
		p.add(f)
		p.serial.Store(f.serial)
	}
	return p, nil
}

func (p *pages) add(f pageFile) {
	p.index.Add(f.id, f.name(), f.space(), time.Until(time.UnixMilli(f.end)))
}

func (p *pages) get(id string) ([]byte, error) {
	if p.closed.Load() {
		return nil, fs.ErrClosed
	}
	for tried := ""; ; {
		name, ok := p.index.Get(id)
		if !ok || name == tried {
			return nil, nil
		}
		data, err := os.ReadFile(filepath.Join(p.dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			tried = name // it may have been replaced just now
			continue
		}
		if err != nil {
			return nil, err
		}
		value, ok := unseal(data)
		if !ok || len(value) == 0 {
			p.index.Remove(id)
			return nil, fmt.Errorf("%s was damaged, and has been deleted", name)
		}
		return value, nil
	}
}

func (p *pages) set(id string, value []byte, ttl time.Duration) (err error) {
	if p.closed.Load() {
		return fs.ErrClosed
	}
	f := pageFile{id, p.serial.Add(1), time.Now().Add(ttl).UnixMilli(), int64(len(value)) + sealSize}
	if ttl > 0 && f.space() <= p.maxBytes {
		err = p.write(f.name(), value)
		if errors.Is(err, fs.ErrNotExist) && os.Mkdir(p.dir, 0o700) == nil { // somebody has cleared the cache by hand
			err = p.write(f.name(), value)
		}
		if err == nil {
			p.add(f)
			return nil
		}
	}
	p.index.Remove(id)
	return err
}

// write gives a file its name only when it is whole.
func (p *pages) write(name string, value []byte) error {
	path := filepath.Join(p.dir, name)
	f, err := os.OpenFile(path+unready, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if _, err = f.Write(value); err == nil {
		_, err = f.Write(seal(nil, value))
	}
	if err = cmp.Or(err, f.Close()); err == nil {
		err = os.Rename(path+unready, path)
	}
	if err != nil {
		p.remove(name + unready)
	}
	return err
}

func (p *pages) remove(name string) {
	if err := os.Remove(filepath.Join(p.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.stuck = append(p.stuck, name)
	}
}

func (p *pages) retryRemovals() {
	p.mu.Lock()
	stuck := p.stuck
	p.stuck = nil
	p.mu.Unlock()
	for _, name := range stuck {
		p.remove(name)
	}
}

func (p *pages) shed() { p.index.Shed(shedBytes) }

func (p *pages) close() {
	p.closed.Store(true)
	p.index.Close()
	p.retryRemovals()
}
