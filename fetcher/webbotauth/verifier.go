package webbotauth

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/dunglas/httpsfv"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/politefetch/politefetch/internal/site"
)

// The errors of [Verifier.Verify] match one of these.
var (
	// ErrUnsigned means that the request has no Web Bot Auth signature, like most.
	ErrUnsigned = errors.New("webbotauth: the request is not signed")
	// ErrUnknownAgent means that the request names a bot that is not in VerifierConfig.Agents.
	ErrUnknownAgent = errors.New("webbotauth: unknown agent")
	// ErrInvalid means that the signature is wrong, stale, used before or for another site.
	ErrInvalid = errors.New("webbotauth: invalid signature")
	// ErrDirectory means that the bot's keys could not be loaded, so nothing is known.
	ErrDirectory = errors.New("webbotauth: cannot load the agent's keys")
)

// VerifierConfig configures a [Verifier]. Hosts and Agents are required.
type VerifierConfig struct {
	// Hosts are the site's own names, each as "host" or "host:port"; "www." is
	// folded in. They keep another site from passing on a signature made for it.
	Hosts []string
	// Agents are the origins of the bots to recognise, such as
	// "https://pantry.example". No other is ever contacted, whatever a request names.
	Agents []string
	// MaxLifetime refuses a signature that is good for longer. The default is a day.
	MaxLifetime time.Duration
	// Transport loads the agents' directories. The default is [http.DefaultTransport].
	Transport http.RoundTripper
}

// A Verifier tells a site which bot has signed a request. It is safe for concurrent use.
type Verifier struct {
	hosts       site.List
	agents      map[string]*agent
	maxLifetime time.Duration
	nonces      *lru.Cache[[sha256.Size]byte, struct{}]
}

const (
	// clockSkew is how far the signer's clock may differ from ours.
	clockSkew = 30 * time.Second
	// mostNonces are remembered. Only a good signature adds one.
	mostNonces = 100_000
	// Real requests have one or two signatures, in a few hundred bytes.
	mostSignatures  = 8
	mostHeaderBytes = 8 << 10
)

// NewVerifier returns a Verifier, or an error that says what is wrong with cfg. It uses no network.
func NewVerifier(cfg VerifierConfig) (*Verifier, error) {
	if len(cfg.Hosts) == 0 || len(cfg.Agents) == 0 || cfg.MaxLifetime < 0 {
		return nil, errors.New("webbotauth: a VerifierConfig needs Hosts and Agents, and its MaxLifetime cannot be negative")
	}
	hosts, err := site.NewList(cfg.Hosts)
	if err != nil {
		return nil, fmt.Errorf("webbotauth: VerifierConfig.Hosts: %w", err)
	}
	v := &Verifier{hosts: hosts, agents: map[string]*agent{}, maxLifetime: cmp.Or(cfg.MaxLifetime, longestLifetime)}
	v.nonces, _ = lru.New[[sha256.Size]byte, struct{}](mostNonces) // fails only for a size below 1
	for _, name := range cfg.Agents {
		origin, err := parseAgent(name)
		if err != nil {
			return nil, fmt.Errorf("webbotauth: VerifierConfig.Agents: %w", err)
		}
		v.agents[origin.String()] = newAgent(origin.String(), cfg.Transport)
	}
	return v, nil
}

// Verify returns the origin of the agent that signed req. It accepts both forms
// of Signature-Agent. It loads that agent's keys when it first needs them, each
// hour after that, and at most once a minute for a key that it does not know.
//
// A signature with a nonce is accepted once, so call Verify once for each request.
func (v *Verifier) Verify(req *http.Request) (agent string, err error) {
	inputs, err := dictionary(req.Header, "Signature-Input")
	if err != nil {
		return "", err
	}
	if len(inputs.Names()) > mostSignatures {
		return "", invalid("the request has over %d signatures", mostSignatures)
	}
	err = ErrUnsigned
	for _, label := range inputs.Names() {
		m, _ := inputs.Get(label)
		input, ok := m.(httpsfv.InnerList)
		if !ok {
			continue
		}
		if tag, _ := param[string](input.Params, "tag"); tag != requestTag {
			continue
		}
		if agent, err = v.verify(req, label, input); err == nil {
			return agent, nil
		}
	}
	return "", err
}

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

func dictionary(h http.Header, name string) (*httpsfv.Dictionary, error) {
	lines := h.Values(name)
	if sizeOf(lines) > mostHeaderBytes {
		return nil, invalid("%s is over %d bytes", name, mostHeaderBytes)
	}
	d, err := httpsfv.UnmarshalDictionary(lines)
	if err != nil {
		return nil, invalid("%s: %v", name, err)
	}
	return d, nil
}

func sizeOf(lines []string) (n int) {
	for _, line := range lines {
		n += len(line) + 1
	}
	return n
}

// verify does all that is cheap before anything that may use the network.
func (v *Verifier) verify(req *http.Request, label string, input httpsfv.InnerList) (string, error) {
	if err := v.checkTimes(input.Params); err != nil {
		return "", err
	}
	if alg, given := input.Params.Get("alg"); given && alg != algorithm {
		return "", invalid("only %s is supported", algorithm)
	}
	if target := targetOf(req); !v.hosts.Has(target) {
		return "", invalid("it is for another site, %.80q", target.Host)
	}
	a, err := v.agentOf(req, input)
	if err != nil {
		return "", err
	}
	signature, err := signatureOf(req.Header, label)
	if err != nil {
		return "", err
	}
	base, _, err := signatureBase(input, componentsOf(req))
	if err != nil {
		return "", invalid("%v", err)
	}
	id, _ := param[string](input.Params, "keyid")
	key, err := a.key(req.Context(), id)
	if err != nil {
		return "", err
	}
	if !ed25519.Verify(key, base, signature) {
		return "", invalid("it does not match the request")
	}
	if nonce, ok := param[string](input.Params, "nonce"); ok {
		if seen, _ := v.nonces.ContainsOrAdd(sha256.Sum256([]byte(id+" "+nonce)), struct{}{}); seen {
			return "", invalid("it has been used before")
		}
	}
	return a.origin, nil
}

func (v *Verifier) checkTimes(params *httpsfv.Params) error {
	created, hasCreated := param[int64](params, "created")
	expires, hasExpires := param[int64](params, "expires")
	switch now := time.Now(); {
	case !hasCreated || !hasExpires || expires < created:
		return invalid("it needs a time in created and a later one in expires")
	case created > now.Add(clockSkew).Unix():
		return invalid("it was created in the future")
	case expires < now.Add(-clockSkew).Unix():
		return invalid("it has expired")
	case expires-created > int64(v.maxLifetime/time.Second):
		return invalid("it is good for longer than %v", v.maxLifetime)
	}
	return nil
}

// agentOf returns the agent that input covers, and makes sure that it covers the site too.
func (v *Verifier) agentOf(req *http.Request, input httpsfv.InnerList) (*agent, error) {
	var named []httpsfv.Item
	coversSite := false
	for _, item := range input.Items {
		switch name, _ := item.Value.(string); name {
		case "@authority", "@target-uri":
			coversSite = true
		case agentField:
			named = append(named, item)
		}
	}
	if !coversSite || len(named) == 0 || sizeOf(req.Header.Values(agentField)) > mostHeaderBytes {
		return nil, invalid("it must cover @authority and a %s of up to %d bytes", agentField, mostHeaderBytes)
	}
	value, err := componentsOf(req)(named[0])
	if err != nil {
		return nil, invalid("%v", err)
	}
	item, _ := httpsfv.UnmarshalItem([]string{value})
	link, _ := item.Value.(string)
	origin, err := parseAgent(link)
	if err != nil {
		return nil, invalid("Signature-Agent must be a quoted https origin, not %.80q", value)
	}
	a := v.agents[origin.String()]
	if a == nil {
		return nil, fmt.Errorf("%w: %.80s", ErrUnknownAgent, origin)
	}
	return a, nil
}

func signatureOf(h http.Header, label string) ([]byte, error) {
	all, err := dictionary(h, "Signature")
	if err != nil {
		return nil, err
	}
	m, _ := all.Get(label)
	item, _ := m.(httpsfv.Item)
	signature, ok := item.Value.([]byte)
	if !ok {
		return nil, invalid("Signature has no bytes for %.40q", label)
	}
	return signature, nil
}
