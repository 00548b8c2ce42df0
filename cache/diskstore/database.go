package diskstore

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	// format is the version of the folder's layout.
	format = "1"
	// lockWait lets a process that is just ending let go of the folder.
	lockWait = 500 * time.Millisecond
	// growBy is small so that a nearly full disk still has room for the next step.
	growBy = 1 << 20
	// smallest is the size of an empty database.
	smallest = 4 * 4096
)

var (
	metaBucket  = []byte("politefetch")
	formatKey   = []byte("format")
	hostsBucket = []byte("hosts")

	errDamaged = errors.New("hosts.db is damaged; deleting it starts afresh, and forgets every host's cool-down and setting")
)

func openDatabase(path string) (db *bolt.DB, err error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := create(path); err != nil {
			return nil, err
		}
	} else if err == nil && info.Size() < smallest {
		return nil, errDamaged // bbolt would take an empty file for a new one
	}
	err = guard(func() (err error) {
		db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, NoStatistics: true})
		if err != nil {
			return err
		}
		db.AllocSize = growBy
		return checkFormat(db)
	})
	if err == nil {
		removeDrafts(path)
		return db, nil
	}
	if db != nil {
		_ = db.Close()
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		err = ErrLocked
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum):
		err = fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return nil, err
}

// create puts an empty database at path in one step: bbolt cannot open a file
// whose first write a crash or a full disk cut short.
func create(path string) error {
	draft := path + "." + rand.Text() + unready
	defer os.Remove(draft)
	db, err := bolt.Open(draft, 0o600, nil)
	if err != nil {
		return err
	}
	if err := db.Close(); err != nil {
		return err
	}
	// This fails if another process was first, or on a file system without
	// links, where bbolt will make the file itself.
	_ = os.Link(draft, path)
	return nil
}

// removeDrafts clears up after a crash in create.
func removeDrafts(path string) {
	dir, name := filepath.Split(path)
	drafts, _ := fs.Glob(os.DirFS(dir), name+".*"+unready)
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(dir, draft))
	}
}

// checkFormat sets up a new database, and writes nothing to one that is set up.
func checkFormat(db *bolt.DB) error {
	empty := false
	err := db.View(func(tx *bolt.Tx) error {
		name, _ := tx.Cursor().First()
		switch meta := tx.Bucket(metaBucket); {
		case name == nil:
			empty = true
		case meta == nil:
			return errors.New("hosts.db belongs to another program")
		case string(meta.Get(formatKey)) != format:
			return fmt.Errorf("it has format %q and this release reads format %s: upgrade, or use another folder", meta.Get(formatKey), format)
		case tx.Bucket(hostsBucket) == nil:
			return errDamaged
		}
		return nil
	})
	if err != nil || !empty {
		return err
	}
	return db.Update(func(tx *bolt.Tx) error {
		if _, err := tx.CreateBucket(hostsBucket); err != nil {
			return err
		}
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		return meta.Put(formatKey, []byte(format))
	})
}

// guard turns into errors the panics and memory faults with which bbolt meets a damaged file.
func guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w (%v)", errDamaged, p)
		}
	}()
	return use()
}
