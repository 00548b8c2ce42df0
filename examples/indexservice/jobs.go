package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

const (
	// longestSnooze bounds how late a job notices that the operator has sped its host up again.
	longestSnooze = time.Minute
	// afterTrouble is when a batch goes on whose site has failed without naming a time.
	afterTrouble = 15 * time.Minute
	// refreshAtOnce is how many entries a job loads at a time.
	refreshAtOnce = 100
)

// work runs a job for a tenth of the time that it may take. If there is more to
// do it snoozes, so that sites take turns and a crash loses little.
func (s *service) work(ctx context.Context, j *river.Job[job]) error {
	hosts, err := s.db.hosts(ctx, `site = $1`, j.Args.Site)
	if err != nil {
		return err
	}
	h := host{site: j.Args.Site}
	if len(hosts) > 0 {
		h = hosts[0]
	}
	if h.off {
		return nil // plan queues it again when the host is on
	}
	if h.gapMS > 0 { // the client's store may have been emptied
		if err := s.applySettings(ctx, `site = $1`, h.site); err != nil {
			return err
		}
	}
	index := s.index
	index.Fetcher, index.Hosts, index.RunStart = shift{s.client, time.Now().Add(s.jobTime / 10)}, h.enabled(), j.CreatedAt
	run := siteRun{service: s, host: h, index: index, saving: context.WithoutCancel(ctx)}
	switch now := time.Now().Unix(); {
	case j.Args.Task == discover && h.seeds != "" && h.discoverAt <= now:
		return run.discover(ctx)
	case j.Args.Task == poll && h.pollAt <= now:
		return run.poll(ctx)
	case j.Args.Task == refresh:
		return run.refresh(ctx)
	}
	return nil
}

// A siteRun is one run of a job.
type siteRun struct {
	*service
	host   host
	index  crawl.Index
	saving context.Context // outlasts the job's, so that what was read is stored
}

func snoozeUntil(t time.Time) error {
	return river.JobSnooze(min(max(time.Until(t), 0), longestSnooze))
}

// discover goes on with the site's batch, or starts one.
func (r siteRun) discover(ctx context.Context) error {
	frontier, err := r.frontier(ctx)
	if err != nil {
		return err
	}
	known, err := r.db.column(ctx, `SELECT url FROM pages WHERE site = $1 AND recipe IS NOT NULL`, r.host.site)
	if err != nil {
		return err
	}
	slices.Sort(known)
	r.index.Known = func(url string) bool { _, ok := slices.BinarySearch(known, url); return ok }

	var snooze error
	for result, cause := range r.index.Continue(ctx, frontier) {
		until, paused := resumeAt(cause)
		switch {
		case paused:
			snooze = snoozeUntil(until)
		case result.State == crawl.Later, result.State == crawl.Stopped:
			r.log.Info("discovery", "site", r.host.site, "problem", cause)
			if busy, ok := errors.AsType[*fetcher.Error](cause); ok && busy.Kind == fetcher.ErrRateLimited {
				snooze = snoozeUntil(busy.RetryAt)
			}
		default:
			if cause != nil && result.Depth == 0 {
				r.log.Warn("a seed cannot be read", "site", r.host.site, "problem", cause)
			}
			if err := r.db.record(r.saving, r.host.site, result, cause); err != nil {
				return err
			}
		}
	}

	next, saved := crawl.Due(r.host.site, time.Now(), r.index.Every), []byte(nil)
	if frontier.Left() > 0 {
		if saved, err = frontier.MarshalBinary(); err != nil {
			return err
		}
		if next = time.Now(); snooze == nil {
			next = next.Add(afterTrouble)
		}
	} else {
		r.log.Info("discovery finished", "site", r.host.site)
	}
	// If the operator has given other seeds meanwhile, this batch is void.
	return cmp.Or(r.db.exec(r.saving, `UPDATE hosts SET frontier = $3, discover_at = $4 WHERE site = $1 AND seeds = $2`,
		r.host.site, r.host.seeds, saved, next.Unix()), snooze)
}

func (r siteRun) frontier(ctx context.Context) (*crawl.Frontier, error) {
	var saved []byte
	if err := r.db.QueryRowContext(ctx, `SELECT frontier FROM hosts WHERE site = $1`, r.host.site).Scan(&saved); err != nil {
		return nil, err
	}
	frontier := crawl.NewFrontier(strings.Fields(r.host.seeds)...)
	if len(saved) > 0 {
		if err := frontier.UnmarshalBinary(saved); err != nil {
			r.log.Warn("starting the batch again", "site", r.host.site, "error", err)
		}
	}
	return frontier, nil
}

// poll reads the site's feeds. It leaves their new entries for refresh to read,
// so that a pause among those costs the site no second request for a feed.
func (r siteRun) poll(ctx context.Context) error {
	var entries []string
	r.index.Known = func(url string) bool { entries = append(entries, url); return true }
	feeds := strings.Fields(r.host.feeds)
	for n := r.host.polled; n < len(feeds); n++ {
		entries = nil
		var snooze error
		for result, cause := range r.index.Feed(ctx, slices.Values(feeds[n:n+1]), feed.Links) {
			if until, paused := resumeAt(cause); paused {
				snooze = snoozeUntil(until)
			} else {
				r.log.Info("feed", "url", result.URL, "problem", cause)
			}
		}
		if snooze != nil {
			return snooze
		}
		if err := r.db.want(r.saving, r.host.site, entries, r.index.MaxPages); err != nil {
			return err
		}
		if err := r.db.exec(r.saving, `UPDATE hosts SET polled = $3 WHERE site = $1 AND feeds = $2`, r.host.site, r.host.feeds, n+1); err != nil {
			return err
		}
	}
	return r.db.exec(r.saving, `UPDATE hosts SET polled = 0, poll_at = $3 WHERE site = $1 AND feeds = $2`,
		r.host.site, r.host.feeds, time.Now().Add(r.pollEvery).Unix())
}

// refresh reads the pages that were due when the job was queued.
func (r siteRun) refresh(ctx context.Context) error {
	for {
		due, err := r.db.pages(ctx, `site = $1 AND due <= $2 ORDER BY due, url LIMIT $3`, r.host.site, r.index.RunStart.Unix(), refreshAtOnce)
		if err != nil || len(due) == 0 {
			return err
		}
		entries := make([]crawl.Entry, len(due))
		for i, p := range due {
			entries[i] = p.Entry
		}
		for result, cause := range r.index.Refresh(ctx, slices.Values(entries)) {
			if until, paused := resumeAt(cause); paused {
				return snoozeUntil(until) // as for a result that is Stopped, which only the end of ctx brings
			}
			if err := r.db.record(r.saving, r.host.site, result, cause); err != nil {
				return err
			}
		}
	}
}
