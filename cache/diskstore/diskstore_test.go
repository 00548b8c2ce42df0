package diskstore_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/cache/storetest"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, dir string, maxBytes int64) *diskstore.Store {
	tb.Helper()
	s, err := diskstore.Open(dir, diskstore.Config{MaxBytes: maxBytes})
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

func wantPage(t *testing.T, s *diskstore.Store, key, want string) {
	t.Helper()
	if got, err := s.Get(t.Context(), key); err != nil || string(got) != want {
		t.Fatalf("page %s is %.40q, %v; want %.40q", key, got, err, want)
	}
}

func wantRecord(t *testing.T, s *diskstore.Store, key, want string) {
	t.Helper()
	if got, _, err := s.Load(t.Context(), key); err != nil || string(got) != want {
		t.Fatalf("record %s is %q, %v; want %q", key, got, err, want)
	}
}

func putRecord(t *testing.T, s *diskstore.Store, key, record string, ttl time.Duration) {
	t.Helper()
	prev, _, err := s.Load(t.Context(), key)
	must(t, err)
	if swapped, err := s.CompareAndSwap(t.Context(), key, prev, []byte(record), ttl); !swapped {
		t.Fatalf("not swapped: %v", err)
	}
}

// files returns the contents of every file below dir.
func files(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	all := map[string][]byte{}
	must(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			all[path], err = os.ReadFile(path)
		}
		return err
	}))
	return all
}

func onDisk(t *testing.T, dir, text string) (found bool) {
	for _, data := range files(t, dir) {
		found = found || bytes.Contains(data, []byte(text))
	}
	return found
}

// overwrite replaces text, wherever it is on disk, with another of the same length.
func overwrite(t *testing.T, dir, text, with string) {
	for path, data := range files(t, dir) {
		must(t, os.WriteFile(path, bytes.ReplaceAll(data, []byte(text), []byte(with)), 0o600))
	}
}

func TestAcceptance(t *testing.T) {
	must(t, storetest.TestStore(t.Context(), open(t, t.TempDir(), 8<<20)))
}

func TestR3_PageLeavesTheDiskWhenItsTimeEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := open(t, dir, 0)
		must(t, s.Set(t.Context(), "soup", []byte("first draft"), time.Hour))
		must(t, s.Set(t.Context(), "soup", []byte("simmer the leeks"), 30*time.Minute))
		must(t, s.Set(t.Context(), "stew", []byte("soak the beans"), time.Hour))
		must(t, s.Close())

		time.Sleep(29 * time.Minute)
		s = open(t, dir, 0)
		wantPage(t, s, "soup", "simmer the leeks")
		time.Sleep(time.Minute)
		synctest.Wait()
		if onDisk(t, dir, "first draft") || onDisk(t, dir, "leeks") || !onDisk(t, dir, "beans") {
			t.Errorf("after 30 minutes the folder holds %.40q", files(t, filepath.Join(dir, "pages")))
		}
		must(t, s.Close())

		time.Sleep(30 * time.Minute)
		if open(t, dir, 0); onDisk(t, dir, "beans") {
			t.Error("a page that ended while the store was closed is still there")
		}
	})
}

func TestRecordsOutliveARestartAndAreSweptWhenTheyEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		s := open(t, dir, 0)
		putRecord(t, s, "off", "for ever", 0)
		putRecord(t, s, "cooling", "a while", 15*time.Minute)
		const others = 5000 // more than one batch of the sweep
		errs := make(chan error)
		for i := range others {
			go func() {
				_, err := s.CompareAndSwap(t.Context(), fmt.Sprint(i), nil, []byte("x"), 15*time.Minute)
				errs <- err
			}()
		}
		for range others {
			must(t, <-errs)
		}
		must(t, s.Close())

		s = open(t, dir, 0)
		time.Sleep(15 * time.Minute)
		wantRecord(t, s, "cooling", "a while")
		time.Sleep(2 * time.Minute)
		wantRecord(t, s, "off", "for ever")
		must(t, s.Close())
		inDatabase(t, dir, func(tx *bolt.Tx) error {
			if n := tx.Bucket([]byte("hosts")).Stats().KeyN; n != 1 {
				t.Errorf("%d records are left, want 1", n)
			}
			return nil
		})
	})
}

func inDatabase(t *testing.T, dir string, use func(*bolt.Tx) error) {
	db, err := bolt.Open(filepath.Join(dir, "hosts.db"), 0o600, nil)
	must(t, err)
	must(t, errors.Join(db.Update(use), db.Close()))
}

func TestPagesAreBounded(t *testing.T) {
	dir, value := t.TempDir(), strings.Repeat("x", 100_000)
	s := open(t, dir, 1<<20)
	for i := range 50 {
		must(t, s.Set(t.Context(), fmt.Sprint(i), []byte(value), time.Hour))
		wantPage(t, s, "0", value) // in use, so it stays
	}
	must(t, s.Set(t.Context(), "huge", make([]byte, 2<<20), time.Hour))
	if n := len(files(t, filepath.Join(dir, "pages"))); n != 10 {
		t.Errorf("%d pages are on disk, want the 10 that fit", n)
	}
	must(t, s.Close())
	wantPage(t, open(t, dir, 250_000), "49", value)
	if n := len(files(t, filepath.Join(dir, "pages"))); n != 2 {
		t.Errorf("%d pages are on disk after the limit was lowered, want 2", n)
	}
}

func TestSecondUserIsToldAndCanFollow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, began := t.TempDir(), time.Now()
		first := open(t, dir, 0)
		_, err := diskstore.Open(dir, diskstore.Config{})
		if !errors.Is(err, diskstore.ErrLocked) || !strings.Contains(err.Error(), dir) || time.Since(began) > time.Second {
			t.Errorf("after %v: %v", time.Since(began), err)
		}
		must(t, first.Close())
		if _, _, err := first.Load(t.Context(), "k"); err == nil || first.Set(t.Context(), "k", []byte("v"), time.Hour) == nil {
			t.Error("a closed store still works")
		}
		open(t, dir, 0)
	})
}

func TestFilesArePrivateAndOthersAreLeftAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "state")
	s := open(t, dir, 0)
	must(t, s.Set(t.Context(), "../../escape", []byte("v"), time.Hour))
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Stat(path)
		if err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
	must(t, s.Close())
	must(t, os.WriteFile(filepath.Join(dir, "pages", "my-own-notes-1.tmp"), []byte("my notes"), 0o600))
	if open(t, dir, 1); !onDisk(t, dir, "my notes") {
		t.Error("a file that is not the store's was deleted")
	}
}

func TestPagesMayBeDeletedByHand(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, 0)
	must(t, s.Set(t.Context(), "k", []byte("old"), time.Hour))
	must(t, os.RemoveAll(filepath.Join(dir, "pages")))
	wantPage(t, s, "k", "")
	must(t, s.Set(t.Context(), "k", []byte("new"), time.Hour))
	wantPage(t, s, "k", "new")
}

func TestDamagedValues(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, 0)
	must(t, s.Set(t.Context(), "k", []byte("leek soup"), time.Hour))
	putRecord(t, s, "k", "leek host", time.Hour)
	must(t, s.Close())
	overwrite(t, dir, "leek", "leak")

	s = open(t, dir, 0)
	if got, err := s.Get(t.Context(), "k"); got != nil || err == nil {
		t.Errorf("the page is %q, %v", got, err)
	}
	wantPage(t, s, "k", "")
	wantRecord(t, s, "k", "damaged") // anything but no record
	putRecord(t, s, "k", "mended", time.Hour)
}

func TestDamagedDatabaseIsAnErrorNeverAnEmptyStore(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("text "), 10_000) },
		"emptied":        func([]byte) []byte { return nil },
		"cut to a page":  func(b []byte) []byte { return b[:os.Getpagesize()] },
		"cut to its top": func(b []byte) []byte { return b[:2*os.Getpagesize()] },
		"scrambled": func(b []byte) []byte {
			_, _ = random.Read(b[2*os.Getpagesize():])
			return b
		},
	} {
		dir, err := os.MkdirTemp("", "diskstore") // Windows cannot delete a file that bbolt gave up on in a panic
		must(t, err)
		t.Cleanup(func() { _ = os.RemoveAll(dir) })
		s := open(t, dir, 0)
		putRecord(t, s, "k", "cool-down", time.Hour)
		must(t, s.Close())
		path := filepath.Join(dir, "hosts.db")
		must(t, os.WriteFile(path, damage(files(t, dir)[path]), 0o600))
		if _, err := diskstore.Open(dir, diskstore.Config{}); err == nil || !strings.Contains(err.Error(), "hosts.db is damaged") {
			t.Errorf("%s: err = %v", name, err)
		}
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(t, open(t, dir, 0).Close())
	inDatabase(t, dir, func(tx *bolt.Tx) error { return tx.Bucket([]byte("politefetch")).Put([]byte("format"), []byte("2")) })
	if _, err := diskstore.Open(dir, diskstore.Config{}); err == nil || !strings.Contains(err.Error(), `format "2"`) {
		t.Errorf("err = %v", err)
	}
}
