package cache

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/politefetch/politefetch/internal/site"
)

// A slot is the place in the store for the answer to one query, and what is there now.
type slot struct {
	key   string
	found bool
	entry // only its family is set unless found
}

var errUnreadable = errors.New("the value is damaged, or was written by a newer release")

func (t *Transport) lookup(ctx context.Context, q *query, now time.Time) slot {
	s := t.read(ctx, q.key, now)
	if !s.found {
		s.family = rand.Uint64()
	} else if !s.selects(q.req) {
		family := s.family
		s = t.read(ctx, variantKey(q.key, &s.entry, q.req), now)
		s.found, s.family = s.found && s.selects(q.req), family
	}
	return s
}

func (t *Transport) read(ctx context.Context, key string, now time.Time) slot {
	s := slot{key: key}
	value, err := t.store.Get(ctx, key)
	if err == nil && value != nil {
		if s.entry, s.found = decode(value, !t.inMemory); !s.found {
			err = errUnreadable
		}
	}
	s.found = s.found && t.alive(&s.facts, now)
	if s.found && s.has(flagPacked) {
		if m, ok := t.store.(*Memory); !ok || m.unpack(key, &s.entry, now) != nil {
			s.found, err = false, errUnreadable
		}
	}
	if ctx.Err() == nil {
		t.report("read", key, err)
	}
	return s
}

func (t *Transport) write(ctx context.Context, key string, e *entry) {
	if !t.inMemory {
		ctx = context.WithoutCancel(ctx) // the site has paid for the page, even if the caller has just left
	}
	t.report("write", key, t.store.Set(ctx, key, e.encode(!t.inMemory), e.keep))
}

func (t *Transport) remove(ctx context.Context, key string) {
	t.report("delete", key, t.store.Delete(context.WithoutCancel(ctx), key))
}

func (t *Transport) report(verb, key string, err error) {
	if err != nil && t.onError != nil {
		t.onError(fmt.Errorf("cache: %s %s: %w", verb, key, err))
	}
}

// invalidate drops what a successful request may have changed (RFC 9111 section 4.4).
func (t *Transport) invalidate(req *http.Request, resp *http.Response) {
	switch methodOf(req) {
	case http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace, http.MethodConnect:
		return
	}
	changed := []*url.URL{req.URL}
	for _, name := range [...]string{"Location", "Content-Location"} {
		if ref := first(resp.Header, name); ref != "" {
			if u, err := req.URL.Parse(ref); err == nil && site.Origin(u) == site.Origin(req.URL) {
				changed = append(changed, u)
			}
		}
	}
	for _, u := range changed {
		t.remove(req.Context(), t.keyOf(req, http.MethodGet, u))
		t.remove(req.Context(), t.keyOf(req, http.MethodHead, u))
	}
}
