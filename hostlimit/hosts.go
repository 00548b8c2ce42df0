package hostlimit

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"time"

	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
)

// A Setting is an operator's override for one host. The zero Setting overrides nothing.
type Setting struct {
	// Gap slows the host down: no gap is shorter. It cannot speed one up.
	Gap time.Duration
	// Off refuses all requests to the host.
	Off bool
}

// Status is a host's state at one moment.
type Status struct {
	Host    string
	Setting Setting
	// NextTurn is the earliest time at which a new request would be sent.
	NextTurn time.Time
	// Gap is the gap in force, with Crawl-delay, Setting and any slowing after a 429.
	Gap time.Duration
	// HeldUntil is the end of a Retry-After, backoff or cool-down, or zero.
	HeldUntil time.Time
	// Strikes counts the latest run of 429 answers.
	Strikes int
	// InFlight is set during a request from any process.
	InFlight bool
	// Waiting counts the requests that are queued in this process.
	Waiting int
}

// SetHost replaces the whole Setting of a host, given as a name or a URL. Once
// it has returned, no turn starts against the Setting, in any process that shares
// the store; that includes requests that are already waiting.
func (t *Transport) SetHost(ctx context.Context, host string, s Setting) error {
	key, err := t.keyOf(host)
	if err != nil {
		return err
	}
	if s.Gap < 0 || s.Gap > longest {
		return errors.New("hostlimit: a host's gap must be between zero and a year")
	}
	return t.update(ctx, key, func(v *view) { v.setting = s })
}

// SetDelay records the Crawl-delay that an origin asks for, until the given
// time. A host keeps the largest delay among its origins. Zero withdraws one.
func (t *Transport) SetDelay(ctx context.Context, origin *url.URL, length time.Duration, until time.Time) error {
	return t.update(ctx, t.cfg.Key(origin), func(v *view) { v.setDelay(v.delayOf(origin, length, until)) })
}

func (v *view) delayOf(origin *url.URL, length time.Duration, until time.Time) delay {
	return delay{origin: crc32.ChecksumIEEE([]byte(site.Origin(origin))), length: min(length, longest), until: v.remote(until)}
}

// Hold sends nothing to the host of u for one gap and the given time more. It never shortens a hold.
func (t *Transport) Hold(ctx context.Context, u *url.URL, length time.Duration) error {
	return t.update(ctx, t.cfg.Key(u), func(v *view) { v.held = max(v.held, v.now.add(v.gap(&t.cfg, v.now)+min(length, longest))) })
}

// Host returns the Status of a host, given as a name or a URL, without waiting for a turn.
func (t *Transport) Host(ctx context.Context, host string) (Status, error) {
	key, err := t.keyOf(host)
	if err != nil {
		return Status{}, err
	}
	return t.status(ctx, key)
}

// Hosts returns, sorted by name, the hosts that this Transport has dealt with
// and that are still busy, waiting out a gap or hold, slowed, or under a Setting.
// It does not search the store for what earlier runs or other processes left.
func (t *Transport) Hosts(ctx context.Context) ([]Status, error) {
	keys := t.local.keys()
	t.mu.Lock()
	for key := range t.gates {
		keys = append(keys, key)
	}
	t.mu.Unlock()
	slices.Sort(keys)
	var all []Status
	for _, key := range slices.Compact(keys) {
		s, err := t.status(ctx, key)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// CheckOn returns an error that matches [ErrOff] if the host of u is switched
// off. It is for answers that never reach the gate, such as a cache's.
func (t *Transport) CheckOn(ctx context.Context, u *url.URL) error {
	v := view{key: t.cfg.Key(u)}
	if err := t.load(ctx, &v); err != nil || !v.setting.Off {
		return err
	}
	return offError(v.key)
}

func (t *Transport) keyOf(host string) (string, error) {
	u, err := weburl.Parse(host)
	if err != nil {
		return "", fmt.Errorf("hostlimit: %w", err)
	}
	return t.cfg.Key(u), nil
}

func (t *Transport) status(ctx context.Context, key string) (Status, error) {
	v := view{key: key}
	if err := t.load(ctx, &v); err != nil {
		return Status{}, err
	}
	s := Status{Host: key, Setting: v.setting, Gap: v.gap(&t.cfg, v.now), Strikes: v.strikes, InFlight: v.lease != 0}
	if v.held > v.now {
		s.HeldUntil = v.local(v.held)
	}
	t.mu.Lock()
	if g := t.gates[key]; g != nil {
		s.Waiting = g.urgent.length + g.batch.length
	}
	t.mu.Unlock()
	v.unqueue(t.id)
	queue := min(float64(s.Waiting+len(v.tickets))*float64(s.Gap), float64(longest))
	s.NextTurn = v.local(max(v.now, v.nextTurn(&t.cfg, v.now))).Add(time.Duration(queue))
	return s, nil
}
