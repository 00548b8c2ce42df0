package webbotauth

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	// reloadGap keeps requests with made-up key IDs from becoming load on the agent.
	reloadGap        = time.Minute
	directoryTimeout = 10 * time.Second
	directoryBytes   = 64 << 10
)

// An agent is a bot that a Verifier recognises.
type agent struct {
	origin  string
	client  http.Client
	known   atomic.Pointer[knownKeys]
	loading singleflight.Group
}

// knownKeys is an agent's directory as last loaded. It never changes.
type knownKeys struct {
	byID          map[string]jwk
	loaded, tried time.Time
	err           error // of the last try
}

func newAgent(origin string, transport http.RoundTripper) *agent {
	a := &agent{origin: origin, client: http.Client{
		Transport: transport, Timeout: directoryTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	a.known.Store(&knownKeys{})
	return a
}

func (k *knownKeys) find(id string) (jwk, bool) {
	j, ok := k.byID[id]
	return j, ok && time.Since(k.loaded) < directoryTTL
}

// key returns the agent's key of that ID, if it is in force.
func (a *agent) key(ctx context.Context, id string) (ed25519.PublicKey, error) {
	known := a.known.Load()
	if _, ok := known.find(id); !ok {
		select {
		case <-a.loading.DoChan("", func() (any, error) { a.reload(); return nil, nil }):
			known = a.known.Load()
		case <-ctx.Done():
			return nil, fmt.Errorf("%w: %w", ErrDirectory, ctx.Err())
		}
	}
	j, ok := known.find(id)
	switch now := time.Now(); {
	case !ok && known.err != nil:
		return nil, fmt.Errorf("%w: %w", ErrDirectory, known.err)
	case !ok:
		return nil, invalid("%s has no key %.60q", a.origin, id)
	case j.NotBefore > now.Add(clockSkew).Unix(), j.NotAfter != 0 && j.NotAfter < now.Add(-clockSkew).Unix():
		return nil, invalid("the key %s is not in force", id)
	}
	public, _ := j.public()
	return public, nil
}

// reload loads the directory, unless that was tried a moment ago. The sender of
// a request cannot call it off by hanging up, and so cannot start another.
func (a *agent) reload() {
	known := *a.known.Load()
	if time.Since(known.tried) >= reloadGap {
		keys, err := a.load()
		if known.tried, known.err = time.Now(), err; err == nil {
			known.byID, known.loaded = keys, known.tried
		}
		a.known.Store(&known)
	}
}

func (a *agent) load() (map[string]jwk, error) {
	req, err := http.NewRequest(http.MethodGet, a.origin+DirectoryPath, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept", directoryType)
	resp, err := a.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %d", req.URL, resp.StatusCode)
	}
	var set keySet
	if err := json.NewDecoder(io.LimitReader(resp.Body, directoryBytes)).Decode(&set); err != nil {
		return nil, fmt.Errorf("%s is not a key set of up to %d bytes: %w", req.URL, directoryBytes, err)
	}
	keys := map[string]jwk{}
	for _, j := range set.Keys {
		if public, ok := j.public(); ok {
			keys[thumbprint(public)] = j
		}
	}
	return keys, nil
}
