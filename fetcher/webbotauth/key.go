package webbotauth

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Key is a private key and the time in which it signs.
type Key struct {
	// Private is left out of JSON, and so out of structured logs.
	Private ed25519.PrivateKey `json:"-"`
	// NotBefore is when the key starts to sign. It is published at once, so that
	// sites know it by then. The zero time means from the start.
	NotBefore time.Time
	// NotAfter is when the key stops signing and leaves the directory. The zero time means never.
	NotAfter time.Time
}

// ParseKey reads an Ed25519 private key: the PEM file that "openssl genpkey
// -algorithm ed25519" writes, or a JSON Web Key, whose nbf and exp set the Key's times.
func ParseKey(data []byte) (Key, error) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	parse := parsePEM
	if data = bytes.TrimSpace(data); bytes.HasPrefix(data, []byte("{")) {
		parse = parseJWK
	}
	key, err := parse(data)
	if err != nil {
		return Key{}, fmt.Errorf("webbotauth: %w", err)
	}
	return key, nil
}

func parsePEM(data []byte) (Key, error) {
	block, _ := pem.Decode(data)
	if block == nil {
		return Key{}, errors.New("the key is neither PEM nor a JSON Web Key")
	}
	if block.Type != "PRIVATE KEY" {
		return Key{}, fmt.Errorf(`the PEM block is %.40q, not "PRIVATE KEY": make one with "openssl genpkey -algorithm ed25519"`, block.Type)
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	if err != nil {
		return Key{}, err
	}
	private, ok := parsed.(ed25519.PrivateKey)
	if !ok {
		return Key{}, fmt.Errorf("the key is a %T, not Ed25519", parsed)
	}
	return Key{Private: private}, nil
}

func parseJWK(data []byte) (Key, error) {
	var j struct {
		jwk
		D string `json:"d"`
	}
	if err := json.Unmarshal(data, &j); err != nil {
		return Key{}, fmt.Errorf("the JSON Web Key: %w", err)
	}
	public, ok := j.public()
	if !ok {
		return Key{}, errors.New(`the JSON Web Key needs "kty": "OKP", "crv": "Ed25519" and 32 bytes in "x"`)
	}
	seed := decode(j.D)
	if len(seed) != ed25519.SeedSize {
		return Key{}, errors.New(`the JSON Web Key is not private: it needs 32 bytes in "d"`)
	}
	key := Key{Private: append(seed, public...), NotBefore: fromUnix(j.NotBefore), NotAfter: fromUnix(j.NotAfter)}
	return key, key.validate()
}

// ID returns the key's thumbprint (RFC 7638), which signatures carry as keyid.
func (k Key) ID() string { return thumbprint(k.public()) }

// String returns the ID, so that printing a Key does not give it away.
func (k Key) String() string { return "Ed25519 key " + k.ID() }

func (k Key) public() ed25519.PublicKey {
	return ed25519.PublicKey(k.Private[min(len(k.Private), ed25519.SeedSize):])
}

func (k Key) expired(now time.Time) bool { return !k.NotAfter.IsZero() && !now.Before(k.NotAfter) }

func (k Key) validate() error {
	switch {
	case len(k.Private) != ed25519.PrivateKeySize:
		return fmt.Errorf("the private key has %d bytes, not %d", len(k.Private), ed25519.PrivateKeySize)
	case !k.Private.Equal(ed25519.NewKeyFromSeed(k.Private.Seed())):
		return errors.New("the key's public half does not belong to its private half")
	case k.expired(k.NotBefore):
		return errors.New("the key's NotAfter is not after its NotBefore")
	}
	return nil
}

// A jwk is a public JSON Web Key (RFC 8037).
type jwk struct {
	Type      string `json:"kty"`
	Curve     string `json:"crv"`
	ID        string `json:"kid"`
	X         string `json:"x"`
	Use       string `json:"use"`
	NotBefore int64  `json:"nbf,omitempty"`
	NotAfter  int64  `json:"exp,omitempty"`
}

func (k namedKey) jwk() jwk {
	return jwk{
		Type: "OKP", Curve: "Ed25519", ID: k.id, X: base64.RawURLEncoding.EncodeToString(k.public()), Use: "sig",
		NotBefore: max(k.NotBefore.Unix(), 0), NotAfter: max(k.NotAfter.Unix(), 0),
	}
}

func (j jwk) public() (ed25519.PublicKey, bool) {
	x := decode(j.X)
	return x, j.Type == "OKP" && j.Curve == "Ed25519" && len(x) == ed25519.PublicKeySize
}

func thumbprint(public ed25519.PublicKey) string {
	sum := sha256.Sum256([]byte(`{"crv":"Ed25519","kty":"OKP","x":"` + base64.RawURLEncoding.EncodeToString(public) + `"}`))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// decode returns nil for what is not base64url.
func decode(s string) []byte {
	b, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(s, "="))
	if err != nil {
		return nil
	}
	return b
}

func fromUnix(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0)
}
