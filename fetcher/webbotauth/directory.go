package webbotauth

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/dunglas/httpsfv"
)

// DirectoryPath is where an agent's origin serves its keys.
const DirectoryPath = "/.well-known/http-message-signatures-directory"

const (
	directoryType = "application/http-message-signatures-directory+json"
	// directoryTTL is how long a directory is kept, by others and by a Verifier.
	directoryTTL = time.Hour
)

type keySet struct {
	Keys []jwk `json:"keys"`
}

// Directory returns the handler that publishes the public keys. Serve it at
// [DirectoryPath] on the Agent's origin, over HTTPS and with no redirect. Sites
// may keep its answer for an hour.
//
// Each key signs the answer for the Agent's host, whatever the request's Host
// header says, so that nobody can have the keys vouch for another.
func (s *Signer) Directory() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.Method != http.MethodGet && req.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "only GET and HEAD", http.StatusMethodNotAllowed)
			return
		}
		now := time.Now()
		// The signatures must outlast every cached copy.
		body, err := s.directory(w.Header(), now, now.Add(2*directoryTTL))
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", directoryType)
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		// Compression by a proxy would break the Content-Digest.
		w.Header().Set("Cache-Control", fmt.Sprintf("max-age=%.0f, no-transform", directoryTTL.Seconds()))
		_, _ = w.Write(body)
	})
}

// directory returns the key set, and puts its digest and signatures in h.
func (s *Signer) directory(h http.Header, now, expires time.Time) ([]byte, error) {
	var keys []namedKey
	set := keySet{Keys: []jwk{}}
	for _, k := range *s.ring.Load() {
		if !k.expired(now) {
			keys, set.Keys = append(keys, k), append(set.Keys, k.jwk())
		}
	}
	body, err := json.Marshal(set)
	if err != nil || len(keys) == 0 {
		return body, err
	}
	sum := sha256.Sum256(body)
	digest := "sha-256=" + byteSequence(sum[:])
	authority := httpsfv.NewItem("@authority")
	authority.Params.Add("req", true)
	value := func(item httpsfv.Item) (string, error) {
		if item == authority {
			return s.agent.Host, nil
		}
		return digest, nil
	}

	var signed signatures
	for i, k := range keys {
		input := httpsfv.InnerList{Items: []httpsfv.Item{authority, httpsfv.NewItem("content-digest")}, Params: httpsfv.NewParams()}
		input.Params.Add("created", now.Unix())
		input.Params.Add("expires", expires.Unix())
		input.Params.Add("keyid", k.id)
		input.Params.Add("tag", directoryTag)
		label := "binding"
		if i > 0 {
			label += strconv.Itoa(i + 1)
		}
		if err := signed.add(label, k.Private, input, value); err != nil {
			return nil, err
		}
	}
	h.Set("Content-Digest", digest)
	signed.write(h)
	return body, nil
}
