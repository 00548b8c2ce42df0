package hostlimit

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// storeTimeout bounds one call to a shared store.
const storeTimeout = 5 * time.Second

// A view is a host's record as it was last loaded or saved.
type view struct {
	record
	key    string
	stored []byte    // what the store holds, nil if nothing
	now    instant   // the store's clock
	asked  time.Time // our clock, no later than now
	dirty  bool      // record says more than stored does, and is worth saving
}

// advance moves the view's clock to the present, erring on the late side.
func (v *view) advance() {
	now := time.Now()
	v.now, v.asked = v.now.add(now.Sub(v.asked)), now
}

// local turns the store's time into ours, and remote does the opposite.
func (v *view) local(i instant) time.Time  { return v.asked.Add(i.sub(v.now)) }
func (v *view) remote(t time.Time) instant { return v.now.add(min(t.Sub(v.asked), longest)) }

// load reads the record of v.key into v.
func (t *Transport) load(ctx context.Context, v *view) (err error) {
	*v = view{key: v.key, asked: time.Now()}
	var now time.Time
	if t.cfg.Store == nil {
		v.stored, now = t.local.load(v.key, v.asked)
	} else {
		limited, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		if v.stored, now, err = t.cfg.Store.Load(limited, t.prefix+v.key); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return shutError{fmt.Errorf("the state store cannot be read for %s: %w", v.key, err)}
		}
	}
	v.now = instant(now.UnixNano())
	if v.stored == nil {
		v.ended = v.now.add(-t.cfg.Gap - linger) // any later, and there would be a record
		return nil
	}
	switch err := v.decode(v.stored); {
	case errors.Is(err, errDamaged):
		v.record, v.dirty = record{ended: v.now, held: v.now.add(t.cfg.CoolDown)}, true // it may have held a cool-down
	case err != nil:
		return shutError{fmt.Errorf("%s: %w", v.key, err)}
	}
	v.age(v.now)
	return nil
}

// save writes v's record, unless somebody else has written since it was loaded.
// It outlives ctx, because an abandoned write might take a turn that nobody ends.
func (t *Transport) save(ctx context.Context, v *view) (saved bool, err error) {
	next, ttl := v.encode(), v.lifetime(&t.cfg, v.now)
	if t.cfg.Store == nil {
		saved = t.local.swap(v.key, v.stored, next, ttl, v.asked)
	} else {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
		defer cancel()
		if saved, err = t.cfg.Store.CompareAndSwap(ctx, t.prefix+v.key, v.stored, next, ttl); err != nil {
			return false, shutError{fmt.Errorf("the state store cannot be written for %s: %w", v.key, err)}
		}
		if saved {
			t.local.note(v.key, ttl)
		}
	}
	if saved {
		v.stored, v.dirty = next, false
	}
	return saved, nil
}

// update applies change to a host's record, and tells those who wait here.
func (t *Transport) update(ctx context.Context, key string, change func(*view)) error {
	v := view{key: key}
	for {
		if err := t.load(ctx, &v); err != nil {
			return err
		}
		change(&v)
		saved, err := t.save(ctx, &v)
		if err != nil {
			return err
		}
		if saved {
			break
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if g := t.gates[key]; g != nil {
		t.learn(g, &v)
		if g.active != nil {
			g.active.poke()
		}
	}
	return nil
}
