package main

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

const (
	settingsEvery = 200 * time.Millisecond
	planEvery     = 2 * time.Second
)

// A service is one worker.
type service struct {
	db     *database
	client *fetcher.Client
	queue  *river.Client[*sql.Tx]
	log    *slog.Logger

	index     crawl.Index // the model for each job's
	pollEvery time.Duration
	jobTime   time.Duration
	jobs      int
}

func serveCommand(flags *cli.Flags) action {
	s := &service{log: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	policy := fetcher.Indexing()
	flags.IntVar(&s.jobs, "jobs", 64, "the most jobs that this worker runs at once")
	flags.IntVar(&s.index.MaxPages, "max-pages", crawl.DefaultMaxPages, "the most pages in one batch of discovery, or from one poll of a feed")
	flags.DurationVar(&s.index.Every, "every", crawl.DefaultEvery, "how often a recipe is refreshed, and a host discovered again")
	flags.DurationVar(&s.pollEvery, "poll", time.Hour, "how often a feed is read")
	flags.DurationVar(&policy.Gap, "gap", policy.Gap, "our own delay between two requests to a host, on top of its Crawl-delay")
	flags.DurationVar(&s.jobTime, "job-time", 5*time.Minute, "how long a job may run, after which another worker takes it over")

	return func(ctx context.Context, db *database, args []string) error {
		switch {
		case len(args) > 0:
			return cli.Usagef(`serve takes no URL: use "indexservice enable" or "indexservice add"`)
		case min(s.jobs, s.index.MaxPages) < 1 || min(s.index.Every, s.pollEvery, policy.Gap, s.jobTime) <= 0:
			return cli.Usagef("each number and duration must be more than zero")
		case db.file == "" && flags.Redis == "":
			return cli.Usagef("with PostgreSQL, give -redis too: it is what makes all workers keep one pace")
		case flags.Redis == "" && flags.State == "":
			flags.State = db.file + ".state"
		}
		// The queue does the retrying, so that no job sits out a Retry-After.
		policy.Retries, policy.MaxWait, policy.Timeout = -1, s.jobTime/3, min(30*time.Second, s.jobTime/3)
		client, closeClient, err := flags.Client(fetcher.Config{Policy: policy})
		if err != nil {
			return err
		}
		defer closeClient()
		s.db, s.client = db, client
		return s.serve(ctx)
	}
}

// serve works until ctx is done, and then lets the jobs save where they are.
func (s *service) serve(ctx context.Context) (err error) {
	quiet := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if err := s.db.migrateQueue(ctx, quiet); err != nil {
		return err
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.work))
	if s.queue, err = river.NewClient(s.db.driver, &river.Config{
		Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: s.jobs}}, Workers: workers, Logger: quiet,
		JobTimeout: s.jobTime, RescueStuckJobsAfter: s.jobTime + s.jobTime/10,
		MaxAttempts: 5, // then plan starts it afresh, where River's own pauses would grow to days
	}); err != nil {
		return err
	}
	if err := s.applySettings(ctx, "version > 0"); err != nil {
		return err
	}
	if err := s.queue.Start(ctx); err != nil {
		return err
	}
	s.log.Info("serving")

	var chores sync.WaitGroup
	every := func(pause time.Duration, what string, chore func() error) {
		chores.Go(func() {
			for tick, failing := time.Tick(pause), false; ctx.Err() == nil; {
				err := chore()
				if err != nil && !failing && ctx.Err() == nil {
					s.log.Error(what, "error", err)
				}
				failing = err != nil
				select {
				case <-tick:
				case <-ctx.Done():
				}
			}
		})
	}
	every(settingsEvery, "applying settings", func() error { return s.applySettings(ctx, "applied <> version") })
	every(planEvery, "planning", func() error { return s.plan(ctx) })
	chores.Wait()
	<-s.queue.Stopped()
	return nil
}

// applySettings puts the operator's word in force, for all workers: they share
// the client's store. If a worker applies a stale version, the row shows it and it is done again.
func (s *service) applySettings(ctx context.Context, where string, args ...any) error {
	hosts, err := s.db.hosts(ctx, where, args...)
	for _, h := range hosts {
		failed := s.client.SetHost(ctx, h.site, h.setting())
		if failed == nil {
			failed = s.db.exec(ctx, `UPDATE hosts SET applied = $2 WHERE site = $1`, h.site, h.version)
		}
		err = errors.Join(err, failed)
	}
	return err
}

// A job is one task on one site. The queue holds each at most once.
type job struct {
	Task task   `json:"task"`
	Site string `json:"site"`
}

type task string

const (
	discover task = "discover"
	poll     task = "poll"
	refresh  task = "refresh"
)

func (job) Kind() string { return "site" }

func (job) InsertOpts() river.InsertOpts {
	return river.InsertOpts{UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
	}}}
}

// plan queues a job for all that is due. Every worker does it, as a second time changes nothing.
func (s *service) plan(ctx context.Context) error {
	due, err := all(ctx, s.db, func(j *job) []any { return []any{&j.Task, &j.Site} }, `
		SELECT 'discover', site FROM hosts WHERE NOT is_off AND seeds <> '' AND discover_at <= $1 UNION
		SELECT 'poll', site FROM hosts WHERE NOT is_off AND feeds <> '' AND poll_at <= $1 UNION
		SELECT 'refresh', site FROM pages WHERE due <= $1 AND site NOT IN (SELECT site FROM hosts WHERE is_off)`, time.Now().Unix())
	for _, j := range due {
		if _, err := s.queue.Insert(ctx, j, nil); err != nil {
			return err
		}
	}
	return err
}
