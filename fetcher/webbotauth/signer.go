// Package webbotauth lets a bot prove who it is. It signs requests with Ed25519
// as Web Bot Auth (draft-meunier-webbotauth-httpsig-protocol) asks, on top of
// HTTP Message Signatures (RFC 9421).
//
// A bot gives [Signer.Sign] to fetcher.Config.Sign, and serves
// [Signer.Directory] on its own site. A site owner checks requests with a [Verifier].
package webbotauth

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dunglas/httpsfv"
)

// Config configures a [Signer]. Agent and Keys are required.
type Config struct {
	// Agent is the https origin that serves the bot's keys, such as "https://pantry.example".
	Agent string
	// Keys are the bot's keys. All that have not expired are published. Of those
	// in force, the one with the latest NotBefore signs; in a tie, the first.
	Keys []Key
	// Lifetime is how long a signature is good: a minute by default, a day at most.
	Lifetime time.Duration
	// Dictionary sends Signature-Agent as sig1="https://...", which the draft
	// demands. The default is the bare quoted URL, the only form that Cloudflare documents.
	Dictionary bool
	// CoverPath signs the method and path too, so that a signature cannot be used
	// for another page. It then fails at a site whose proxy rewrites paths.
	CoverPath bool
}

// A Signer signs a bot's requests and publishes its keys. It is safe for concurrent use.
type Signer struct {
	cfg   Config
	agent *url.URL
	ring  atomic.Pointer[[]namedKey]
}

type namedKey struct {
	Key
	id string
}

// longestLifetime is what the draft recommends at most.
const longestLifetime = 24 * time.Hour

// NewSigner returns a Signer, or an error that says what is wrong with cfg.
func NewSigner(cfg Config) (*Signer, error) {
	agent, err := parseAgent(cfg.Agent)
	if err != nil {
		return nil, fmt.Errorf("webbotauth: Config.Agent: %w", err)
	}
	if cfg.Lifetime = cmp.Or(cfg.Lifetime, time.Minute); cfg.Lifetime < time.Second || cfg.Lifetime > longestLifetime {
		return nil, fmt.Errorf("webbotauth: Config.Lifetime is %v, and must be between a second and a day", cfg.Lifetime)
	}
	s := &Signer{cfg: cfg, agent: agent}
	s.cfg.Keys = nil // the ring has them
	if err := s.SetKeys(cfg.Keys...); err != nil {
		return nil, err
	}
	return s, nil
}

// Agent returns the origin that requests name in Signature-Agent.
func (s *Signer) Agent() string { return s.agent.String() }

var errNoKey = errors.New("webbotauth: no key is in force now")

// SetKeys replaces the keys, for signing and in the directory. One of them must
// be in force now. After an error the old keys stay.
func (s *Signer) SetKeys(keys ...Key) error {
	var ring []namedKey
	for i, k := range keys {
		if err := k.validate(); err != nil {
			return fmt.Errorf("webbotauth: key %d: %w", i+1, err)
		}
		k.Private = slices.Clone(k.Private)
		ring = append(ring, namedKey{k, k.ID()})
	}
	slices.SortStableFunc(ring, func(a, b namedKey) int { return b.NotBefore.Compare(a.NotBefore) })
	if _, ok := inForce(ring, time.Now()); !ok {
		return errNoKey
	}
	s.ring.Store(&ring)
	return nil
}

func inForce(ring []namedKey, now time.Time) (namedKey, bool) {
	for _, k := range ring {
		if !now.Before(k.NotBefore) && !k.expired(now) {
			return k, true
		}
	}
	return namedKey{}, false
}

// Sign sets the Signature-Agent, Signature-Input and Signature headers of req.
// A signature is short-lived and good once, so call it just before each request
// is sent, as fetcher.Config.Sign does. It fails if every key has expired.
func (s *Signer) Sign(req *http.Request) error {
	now := time.Now()
	key, ok := inForce(*s.ring.Load(), now)
	if !ok {
		return errNoKey
	}
	var nonce [64]byte
	_, _ = rand.Read(nonce[:]) // it cannot fail
	return s.sign(req, key, occasion{
		label: "sig1", member: "sig1", nonce: base64.StdEncoding.EncodeToString(nonce[:]),
		created: now.Unix(), expires: now.Add(s.cfg.Lifetime).Unix(),
	})
}

// An occasion is what sets one signature apart from another of the same message.
type occasion struct {
	label, member    string // its name in Signature, and the agent's in Signature-Agent
	nonce            string
	created, expires int64
}

func (s *Signer) sign(req *http.Request, key namedKey, o occasion) error {
	if req.Header == nil {
		req.Header = http.Header{}
	}
	agent, value := httpsfv.NewItem(agentField), `"`+s.Agent()+`"`
	if s.cfg.Dictionary {
		agent.Params.Add("key", o.member)
		value = o.member + "=" + value
	}
	req.Header.Set(agentField, value)

	input := httpsfv.InnerList{Items: []httpsfv.Item{httpsfv.NewItem("@authority"), agent}, Params: httpsfv.NewParams()}
	if s.cfg.CoverPath {
		input.Items = append(input.Items, httpsfv.NewItem("@method"), httpsfv.NewItem("@path"))
	}
	input.Params.Add("created", o.created)
	input.Params.Add("keyid", key.id)
	input.Params.Add("alg", algorithm)
	input.Params.Add("expires", o.expires)
	input.Params.Add("nonce", o.nonce)
	input.Params.Add("tag", requestTag)

	var signed signatures
	if err := signed.add(o.label, key.Private, input, componentsOf(req)); err != nil {
		return fmt.Errorf("webbotauth: %w", err)
	}
	signed.write(req.Header)
	return nil
}

// signatures collects the members of Signature-Input and Signature.
type signatures struct{ inputs, values []string }

func (s *signatures) add(label string, key ed25519.PrivateKey, input httpsfv.InnerList, value components) error {
	base, params, err := signatureBase(input, value)
	if err != nil {
		return err
	}
	s.inputs = append(s.inputs, label+"="+params)
	s.values = append(s.values, label+"="+byteSequence(ed25519.Sign(key, base)))
	return nil
}

func (s *signatures) write(h http.Header) {
	h.Set("Signature-Input", strings.Join(s.inputs, ", "))
	h.Set("Signature", strings.Join(s.values, ", "))
}

func byteSequence(b []byte) string { return ":" + base64.StdEncoding.EncodeToString(b) + ":" }
