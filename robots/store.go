package robots

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// A record is a value in the Store: one line of "version checksum kind status time",
// then a payload that depends on the kind. docs/robots.md describes it.
type record struct {
	kind    recordKind
	status  int
	at      time.Time
	payload []byte
}

type recordKind string

const (
	kindFile      recordKind = "file"
	kindStatus    recordKind = "status"
	kindNetwork   recordKind = "network"
	kindTimeout   recordKind = "timeout"
	kindRefused   recordKind = "refused"
	kindChallenge recordKind = "challenge"

	recordVersion = "robots/1"

	// clockSkew is how far ahead another machine's clock may be. A record from
	// further in the future would outlive its TTL, so it is ignored.
	clockSkew = time.Minute
)

// seal returns what a value starts with, given the rest of it. A cut or damaged
// file must be a miss, or it would read as other rules.
func seal(rest []byte) string {
	return fmt.Sprintf("%s %08x ", recordVersion, crc32.ChecksumIEEE(rest))
}

const sealSize = len(recordVersion + " 00000000 ")

func (r record) encode() []byte {
	value := make([]byte, sealSize, 64+len(r.payload))
	value = append(fmt.Appendf(value, "%s %d %d\n", r.kind, r.status, r.at.UnixNano()), r.payload...)
	copy(value, seal(value[sealSize:]))
	return value
}

func decodeRecord(value []byte) (r record, ok bool) {
	if len(value) < sealSize || string(value[:sealSize]) != seal(value[sealSize:]) {
		return record{}, false
	}
	head, payload, ok := bytes.Cut(value[sealSize:], []byte("\n"))
	f := strings.Fields(string(head))
	if !ok || len(f) != 3 {
		return record{}, false
	}
	status, badStatus := strconv.ParseUint(f[1], 10, 10)
	nanos, badTime := strconv.ParseInt(f[2], 10, 64)
	r = record{kind: recordKind(f[0]), status: int(status), at: time.Unix(0, nanos), payload: payload}
	return r, badStatus == nil && badTime == nil && time.Until(r.at) < clockSkew
}

func (f *failure) record() record {
	r := record{kind: kindNetwork, status: f.status, at: f.at}
	var netErr net.Error
	switch {
	case f.err == nil:
		r.kind, r.payload = kindStatus, []byte(f.wait.String())
		return r
	case f.challenge:
		r.kind = kindChallenge
	case refused(f.err):
		r.kind = kindRefused
	case errors.As(f.err, &netErr) && netErr.Timeout():
		r.kind = kindTimeout
	}
	r.payload = []byte(f.err.Error())
	return r
}

// entry returns what r says to the bot named token. An unknown kind says nothing.
func (r record) entry(token string) entry {
	f := &failure{at: r.at, status: r.status, challenge: r.kind == kindChallenge}
	switch r.kind {
	case kindFile:
		e := entry{loaded: r.at.UnixNano(), status: int16(r.status)}
		if len(r.payload) > 0 {
			e.rules = Parse(r.payload, token).packed
		}
		return e
	case kindStatus:
		f.wait, _ = time.ParseDuration(string(r.payload))
	case kindNetwork, kindTimeout, kindRefused, kindChallenge:
		f.err = &storedError{kind: r.kind, message: string(r.payload)}
	default:
		return entry{}
	}
	return entry{failure: f}
}

// A storedError stands for an error that another process met.
type storedError struct {
	kind    recordKind
	message string
}

func (e *storedError) Error() string { return e.message }
func (e *storedError) Timeout() bool { return e.kind == kindTimeout }
func (e *storedError) Refused() bool { return e.kind == kindRefused }

func (e *storedError) Is(target error) bool {
	return e.kind == kindChallenge && target == trip.ErrChallenge || e.kind == kindRefused && target == trip.ErrOurs
}

// An origin has two keys, so that a failure never replaces its last file.
const (
	fileSlot    = "file"
	failureSlot = "failure"
)

func (t *Transport) key(slot string, o origin) string {
	return "robots:" + url.QueryEscape(t.cfg.Namespace) + ":" + strings.ToLower(t.cfg.Token) + ":" + slot + ":" + o.String()
}

func (t *Transport) read(ctx context.Context, slot string, o origin) (record, bool) {
	if t.cfg.Store == nil {
		return record{}, false
	}
	value, err := t.cfg.Store.Get(ctx, t.key(slot, o))
	if err != nil {
		return record{}, false
	}
	return decodeRecord(value)
}

// write stores r, which says e, for as long as it is of use.
func (t *Transport) write(ctx context.Context, o origin, r record, e entry) {
	if t.cfg.Store == nil {
		return
	}
	slot, until := fileSlot, r.at.Add(t.cfg.TTL)
	switch {
	case e.failure != nil:
		slot, until = failureSlot, t.retryAt(e.failure)
	case t.cfg.AllowUnreachable && e.rules != "":
		until = r.at.Add(max(t.cfg.TTL, oldCopyTTL))
	}
	if ttl := time.Until(until); ttl > 0 {
		_ = t.cfg.Store.Set(ctx, t.key(slot, o), r.encode(), ttl) // costs at worst another download
	}
}

// lookUp returns what memory and the Store know of an origin, and whether that
// answers a caller who wants a file no older than since.
func (t *Transport) lookUp(ctx context.Context, o origin, since time.Time) (entry, bool) {
	e := t.memory.get(o)
	for _, slot := range []string{fileSlot, failureSlot} {
		if t.answers(e, since, time.Now()) {
			return e, true
		}
		if r, ok := t.read(ctx, slot, o); ok && (slot == failureSlot || r.at.After(e.loadedAt())) {
			e = t.remember(ctx, o, r.entry(t.cfg.Token))
		}
	}
	return e, t.answers(e, since, time.Now())
}
