package webbotauth

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dunglas/httpsfv"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/corpus"
)

// The draft's vectors fix their nonces, times and labels, which the public API does not let a caller choose.
func TestPublishedVectors(t *testing.T) {
	var file struct {
		Key     json.RawMessage
		KeyID   string
		Vectors []struct {
			Name, URL, Body string
			Headers         map[string]string
		}
	}
	must := func(t *testing.T, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(corpus.Path(t, "web-bot-auth", "vectors.json"))
	must(t, err)
	must(t, json.Unmarshal(data, &file))
	key, err := ParseKey(file.Key)
	must(t, err)
	if key.ID() != file.KeyID || len(file.Vectors) != 3 {
		t.Fatalf("key ID %s, want %s; %d vectors, want 3", key.ID(), file.KeyID, len(file.Vectors))
	}

	const agent = "https://signature-agent.test"
	for i, vector := range file.Vectors {
		synctest.Test(t, func(t *testing.T) {
			inputs, err := httpsfv.UnmarshalDictionary([]string{vector.Headers["Signature-Input"]})
			must(t, err)
			o := occasion{label: inputs.Names()[0], member: "agent2"}
			input, _ := inputs.Get(o.label)
			params := input.(httpsfv.InnerList).Params
			o.created, _ = param[int64](params, "created")
			o.expires, _ = param[int64](params, "expires")
			o.nonce, _ = param[string](params, "nonce")
			time.Sleep(time.Until(time.Unix(o.created, 0)))

			signer, err := NewSigner(Config{Agent: agent, Keys: []Key{key}, Dictionary: i == 1})
			must(t, err)
			req := httptest.NewRequest(http.MethodGet, vector.URL, nil)
			var body []byte
			if vector.Body != "" {
				body, err = signer.directory(req.Header, time.Now(), time.Unix(o.expires, 0))
			} else {
				err = signer.sign(req, namedKey{key, key.ID()}, o)
			}
			must(t, err)
			for name, want := range vector.Headers {
				if got := req.Header.Get(name); got != want {
					t.Errorf("%s: %s\n got %s\nwant %s", vector.Name, name, got, want)
				}
			}
			if string(body) != vector.Body {
				t.Errorf("%s: body %s, want %s", vector.Name, body, vector.Body)
			}
			if vector.Body != "" {
				return
			}
			verifier, err := NewVerifier(VerifierConfig{
				Hosts: []string{"example.com"}, Agents: []string{agent}, MaxLifetime: 101 * 365 * 24 * time.Hour,
				Transport: fetchertest.NewSite().Handle(DirectoryPath, fetchertest.File(directoryType, file.Vectors[2].Body)),
			})
			must(t, err)
			if got, err := verifier.Verify(req); got != agent {
				t.Errorf("%s: Verify = %q, %v", vector.Name, got, err)
			}
		})
	}
}
