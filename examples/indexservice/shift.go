package main

import (
	"context"
	"errors"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
)

// longestWait is how far away a host's turn may be for a job to wait for it.
const longestWait = 5 * time.Second

// A pause is the cause of a fetch that was not begun, because the job should make way.
type pause struct{ until time.Time }

func (p pause) Error() string { return "paused until " + p.until.Format(time.RFC3339) }

// A shift is the [fetcher.Fetcher] for one run of a job. It says "later" when the run has
// had its time or the host's turn is far off, and lets a fetch that has begun finish.
type shift struct {
	client *fetcher.Client
	end    time.Time
}

func (s shift) Fetch(ctx context.Context, req fetcher.Request) (*fetcher.Page, error) {
	host, err := s.client.Host(ctx, req.URL)
	if err == nil && (time.Now().After(s.end) || time.Until(host.NextTurn) > min(longestWait, s.client.Policy().MaxWait)) {
		return nil, &fetcher.Error{Kind: fetcher.ErrRateLimited, URL: req.URL, RetryAt: host.NextTurn, Err: pause{host.NextTurn}}
	}
	return s.client.Fetch(ctx, req)
}

// resumeAt reports whether err is no news of its page, but a reason to snooze the job, and until when.
func resumeAt(err error) (until time.Time, snooze bool) {
	if p, ok := errors.AsType[pause](err); ok {
		return p.until, true
	}
	// A page that is left waiting in the middle of its redirects does count as failed: it would never get further.
	failure, ok := errors.AsType[*fetcher.Error](err)
	if ok && errors.Is(err, hostlimit.ErrWait) && len(failure.Hops) <= 1 {
		return failure.RetryAt, true
	}
	return time.Now().Add(longestWait), errors.Is(err, fetcher.ErrUnavailable) || errors.Is(err, hostlimit.ErrOff)
}
