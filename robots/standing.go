package robots

import (
	"net/http"
	"strconv"
	"time"
)

// A standing is what the Config makes of an entry: the rules to obey, and until when.
type standing struct {
	rules packed
	until time.Time
	// status is that of the file's answer, or of the failure if unreachable.
	status      int
	unreachable bool
}

// fresh reports whether e has a file that is within its TTL, and no older than since.
func (t *Transport) fresh(e entry, since, now time.Time) bool {
	loaded := e.loadedAt()
	return e.status != 0 && !loaded.Before(since) && now.Sub(loaded) < t.cfg.TTL
}

// answers reports whether e makes it needless to ask the site. Not even a wish
// for a newer file is a reason to knock again at a bot check.
func (t *Transport) answers(e entry, since, now time.Time) bool {
	f := e.failure
	return t.fresh(e, since, now) || f != nil && now.Before(t.retryAt(f)) && (f.challenge || !f.at.Before(since))
}

// forgotten reports whether e's file is too old to stand in for an unreachable one.
func (t *Transport) forgotten(e entry, now time.Time) bool {
	return now.Sub(e.loadedAt()) >= max(t.cfg.TTL, oldCopyTTL)
}

func (t *Transport) retryAt(f *failure) time.Time {
	if f.challenge {
		return f.at.Add(challengeTTL)
	}
	return f.at.Add(max(t.cfg.RetryUnreachable, min(f.wait, t.cfg.TTL)))
}

// judge applies the Config to an entry that answers. An error means that nothing may be read.
func (t *Transport) judge(o origin, e entry, since, now time.Time) (standing, error) {
	f := e.failure
	switch {
	case f == nil || t.fresh(e, since, now):
		return standing{rules: e.rules, until: e.loadedAt().Add(t.cfg.TTL), status: int(e.status)}, nil
	case f.challenge:
		return standing{}, f.err
	case !t.cfg.AllowUnreachable:
		return standing{}, &UnreachableError{Origin: o.String(), Status: f.status, Err: f.err, RetryAt: t.retryAt(f)}
	}
	s := standing{until: t.retryAt(f), status: f.status, unreachable: true}
	if !t.forgotten(e, now) {
		s.rules = e.rules
	}
	return s, nil
}

func (s standing) verdict(to target) Verdict {
	v := s.rules.verdict(to)
	switch {
	case v.Line != 0:
	case s.unreachable && s.status == 0:
		v.Text = "robots.txt is unreachable (no usable answer)"
	case s.unreachable:
		v.Text = "robots.txt is unreachable (" + strconv.Itoa(s.status) + ")"
	case s.status == http.StatusNotFound: // so common that it should not allocate
		v.Text = "no robots.txt (404)"
	case s.status >= 400:
		v.Text = "no robots.txt (" + strconv.Itoa(s.status) + ")"
	case s.status >= 300:
		v.Text = "no robots.txt (its redirects lead to no file)"
	}
	return v
}
