package main

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/politefetch/politefetch/hostlimit"
)

// A host is what the operator has said about a site, and when its work is due.
type host struct {
	site, seeds, feeds string
	gapMS              int64
	off                bool
	version            int64
	discoverAt, pollAt int64
	polled             int
}

// hosts returns the hosts that meet a condition.
func (db *database) hosts(ctx context.Context, where string, args ...any) ([]host, error) {
	return all(ctx, db, func(h *host) []any {
		return []any{&h.site, &h.seeds, &h.feeds, &h.gapMS, &h.off, &h.version, &h.discoverAt, &h.pollAt, &h.polled}
	}, `SELECT site, seeds, feeds, gap_ms, is_off, version, discover_at, poll_at, polled FROM hosts WHERE `+where+` ORDER BY site`, args...)
}

func (h host) setting() hostlimit.Setting {
	return hostlimit.Setting{Gap: time.Duration(h.gapMS) * time.Millisecond, Off: h.off}
}

// enabled lists the host, with any port, of each seed and feed.
func (h host) enabled() (list []string) {
	for link := range strings.FieldsSeq(h.seeds + " " + h.feeds) {
		if u, err := url.Parse(link); err == nil {
			list = append(list, u.Host)
		}
	}
	return list
}
