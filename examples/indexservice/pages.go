package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

// longestURL is what PostgreSQL can index, with room to spare.
const longestURL = 2048

// A page is a row of the table pages.
type page struct {
	crawl.Entry
	Failures int    `json:"failures,omitempty"`
	Problem  string `json:"problem,omitempty"`
}

// pages returns the pages that the rest of a query selects.
func (db *database) pages(ctx context.Context, rest string, args ...any) ([]page, error) {
	type row struct {
		page
		due    int64
		recipe string
	}
	rows, err := all(ctx, db, func(r *row) []any {
		return []any{&r.URL, &r.ETag, &r.LastModified, &r.Failures, &r.Problem, &r.due, &r.recipe}
	}, `SELECT url, etag, last_modified, failures, problem, COALESCE(due, 0), COALESCE(recipe, 'null') FROM pages WHERE `+rest, args...)
	pages := make([]page, len(rows))
	for i, r := range rows {
		pages[i], pages[i].Due = r.page, time.Unix(r.due, 0).UTC()
		if err := json.Unmarshal([]byte(r.recipe), &pages[i].Recipe); err != nil {
			return nil, fmt.Errorf("the recipe stored for %s: %w", r.URL, err)
		}
	}
	return pages, err
}

// want makes those of the URLs due that were never seen, up to a limit.
func (db *database) want(ctx context.Context, site string, urls []string, limit int) error {
	return db.inTx(ctx, func(tx *sql.Tx) error {
		for _, url := range urls {
			if limit == 0 || len(url) > longestURL {
				continue
			}
			done, err := tx.ExecContext(ctx, `INSERT INTO pages (url, site, due) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, url, site, time.Now().Unix())
			if err != nil {
				return err
			}
			added, _ := done.RowsAffected() // both drivers count them
			limit -= int(added)
		}
		return nil
	})
}

// mostFailures is how often a page that has never shown a recipe is tried.
const mostFailures = 5

// record stores a result. Doing it twice changes nothing that matters, so a job may be run again.
func (db *database) record(ctx context.Context, site string, r crawl.Result, cause error) error {
	switch r.State {
	case crawl.Gone:
		return db.inTx(ctx, func(tx *sql.Tx) error {
			err := wakeCopies(ctx, tx, r)
			if err == nil {
				_, err = tx.ExecContext(ctx, `UPDATE pages SET due = NULL, digest = NULL, recipe = NULL, problem = $2 WHERE url = $1`, r.URL, storable(cause.Error()))
			}
			return err
		})
	case crawl.Later:
		failure, ok := errors.AsType[*fetcher.Error](cause)
		passing := ok && failure.Temporary()
		return db.exec(ctx, `UPDATE pages SET failures = failures + 1, problem = $2,
			due = CASE WHEN recipe IS NOT NULL OR ($3 AND failures + 1 < $4) THEN CAST($5 AS BIGINT) END
			WHERE url = $1`, r.URL, storable(cause.Error()), passing, mostFailures, r.Due.Unix()+1)
	}
	recipe, err := json.Marshal(r.Recipe)
	if err != nil {
		return err
	}
	return db.inTx(ctx, func(tx *sql.Tx) error {
		err := wakeCopies(ctx, tx, r)
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM pages WHERE url = $1`, r.URL)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO pages (url, site, due, etag, last_modified, digest, recipe)
				VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
				r.URL, site, r.Due.Unix()+1, storable(r.ETag), storable(r.LastModified), r.Digest(), string(recipe))
		}
		if err == nil { // this adds a row only if the digest was taken
			_, err = tx.ExecContext(ctx, `INSERT INTO pages (url, site, copy_of) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, r.URL, site, r.Digest())
		}
		return err
	})
}

// wakeCopies makes the copies of a page's recipe due, if r takes that recipe
// away. A post that is published again under a new URL is a copy until the old one is gone.
func wakeCopies(ctx context.Context, tx *sql.Tx, r crawl.Result) error {
	_, err := tx.ExecContext(ctx, `UPDATE pages SET due = $3, copy_of = NULL
		WHERE copy_of = (SELECT digest FROM pages WHERE url = $1 AND digest <> $2)`, r.URL, r.Digest(), time.Now().Unix())
	return err
}

// storable drops the bytes that PostgreSQL refuses in text.
func storable(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", ""), "") }
