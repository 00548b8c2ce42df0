package main

import (
	"context"
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite"
)

// schema, like every query here, suits both SQLite and PostgreSQL. Times are Unix seconds.
const schema = `
CREATE TABLE IF NOT EXISTS hosts (
	site        TEXT PRIMARY KEY,
	seeds       TEXT NOT NULL DEFAULT '',   -- URLs, with spaces between; none unless enabled
	feeds       TEXT NOT NULL DEFAULT '',
	gap_ms      BIGINT NOT NULL DEFAULT 0,
	is_off      BOOLEAN NOT NULL DEFAULT FALSE,
	version     BIGINT NOT NULL DEFAULT 0,  -- of gap_ms and is_off
	applied     BIGINT NOT NULL DEFAULT 0,  -- the version that is in force
	discover_at BIGINT NOT NULL DEFAULT 0,
	poll_at     BIGINT NOT NULL DEFAULT 0,
	polled      BIGINT NOT NULL DEFAULT 0,  -- the feeds that the poll under way has read
	frontier    BYTEA                       -- the batch of discovery that is under way
);
CREATE TABLE IF NOT EXISTS pages (
	url           TEXT PRIMARY KEY,
	site          TEXT NOT NULL,
	due           BIGINT,                   -- NULL: not to be read again
	failures      BIGINT NOT NULL DEFAULT 0, -- in a row
	problem       TEXT NOT NULL DEFAULT '',
	etag          TEXT NOT NULL DEFAULT '',
	last_modified TEXT NOT NULL DEFAULT '',
	digest        TEXT UNIQUE,              -- NULL with recipe: not read yet, no recipe, a copy, or gone
	copy_of       TEXT,                     -- the digest, if another row has it
	recipe        TEXT                      -- JSON
);
CREATE INDEX IF NOT EXISTS pages_by_due ON pages (due);
CREATE INDEX IF NOT EXISTS pages_by_site ON pages (site, due);
CREATE INDEX IF NOT EXISTS pages_by_original ON pages (copy_of)`

type database struct {
	*sql.DB
	driver riverdriver.Driver[*sql.Tx]
	file   string // empty for PostgreSQL
}

// open connects to a database and creates the index's tables if they are missing.
func open(ctx context.Context, source string, mayCreate bool) (db *database, err error) {
	db = new(database)
	if strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://") {
		if db.DB, err = sql.Open("pgx", source); err != nil {
			return nil, err
		}
		db.SetMaxOpenConns(10)
		db.SetMaxIdleConns(10)
		db.driver = riverdatabasesql.New(db.DB)
	} else {
		if _, err := os.Stat(source); err != nil && !mayCreate {
			return nil, err
		}
		const options = "?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_txlock=immediate"
		if db.DB, err = sql.Open("sqlite", "file:"+url.PathEscape(source)+options); err != nil {
			return nil, err
		}
		db.SetMaxOpenConns(1) // as River advises: SQLite has one writer
		db.driver, db.file = riversqlite.New(db.DB), source
	}
	if err := db.createTables(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func (db *database) createTables(ctx context.Context) error {
	// Even a CREATE INDEX that has nothing to do would wait for the workers' writes.
	if db.exec(ctx, `SELECT 1 FROM pages LIMIT 1`) == nil {
		return nil
	}
	return db.alone(ctx, func() error {
		return db.inTx(ctx, func(tx *sql.Tx) error { _, err := tx.ExecContext(ctx, schema); return err })
	})
}

func (db *database) migrateQueue(ctx context.Context, logger *slog.Logger) error {
	migrator, err := rivermigrate.New(db.driver, &rivermigrate.Config{Logger: logger})
	if err != nil {
		return err
	}
	return db.alone(ctx, func() error { _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); return err })
}

// alone makes workers that start together take turns. SQLite has only one.
func (db *database) alone(ctx context.Context, change func() error) error {
	if db.file != "" {
		return change()
	}
	return db.inTx(ctx, func(lock *sql.Tx) error {
		if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('indexservice'))`); err != nil {
			return err
		}
		return change()
	})
}

func (db *database) inTx(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (db *database) exec(ctx context.Context, query string, args ...any) error {
	_, err := db.ExecContext(ctx, query, args...)
	return err
}

// all returns a query's rows. fields says where in a T each column goes.
func all[T any](ctx context.Context, db *database, fields func(*T) []any, query string, args ...any) (list []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		list = append(list, row)
	}
	return list, rows.Err()
}

func (db *database) column(ctx context.Context, query string, args ...any) ([]string, error) {
	return all(ctx, db, func(s *string) []any { return []any{s} }, query, args...)
}
