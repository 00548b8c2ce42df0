package webbotauth_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/webbotauth"
)

const (
	agent = "https://pantry.example"
	soup  = "https://soup.example/leek?size=2"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func key(n byte) webbotauth.Key {
	return webbotauth.Key{Private: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{n}, ed25519.SeedSize))}
}

// A world is a bot, the site with its keys, and a site owner who recognises it.
type world struct {
	*webbotauth.Signer
	*webbotauth.Verifier
	home *fetchertest.Site
}

func newWorld(tb testing.TB, cfg webbotauth.Config) world {
	tb.Helper()
	if cfg.Agent = agent; cfg.Keys == nil {
		cfg.Keys = []webbotauth.Key{key(1)}
	}
	signer, err := webbotauth.NewSigner(cfg)
	must(tb, err)
	home := fetchertest.NewSite().Handle(webbotauth.DirectoryPath, signer.Directory())
	verifier, err := webbotauth.NewVerifier(webbotauth.VerifierConfig{
		Hosts: []string{"soup.example", "stew.example"}, Agents: []string{agent}, Transport: home,
	})
	must(tb, err)
	return world{signer, verifier, home}
}

func signed(tb testing.TB, s *webbotauth.Signer, link string) *http.Request {
	tb.Helper()
	req := httptest.NewRequest(http.MethodGet, link, nil)
	must(tb, s.Sign(req))
	return req
}

func (w world) want(t *testing.T, req *http.Request, want error) {
	t.Helper()
	if got, err := w.Verify(req); !errors.Is(err, want) || (got == agent) != (want == nil) {
		t.Errorf("Verify = %q, %v; want error %v", got, err, want)
	}
}

func TestEachHopAndRetryIsSignedAfterItsWait(t *testing.T) {
	for _, cfg := range []webbotauth.Config{{}, {Dictionary: true, CoverPath: true}} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, cfg)
			verified := func(h http.Handler) http.HandlerFunc {
				return func(rw http.ResponseWriter, req *http.Request) {
					w.want(t, req, nil)
					h.ServeHTTP(rw, req)
				}
			}
			site := fetchertest.NewSite().
				Handle("/robots.txt", verified(fetchertest.File("text/plain", "User-agent: *\nCrawl-delay: 300"))).
				Handle("/leek", verified(fetchertest.Redirect("https://STEW.example:443/caf%C3%A9"))).
				Handle("/*", verified(fetchertest.InTurn(fetchertest.Status(429, "Retry-After", "600"), fetchertest.Recipe("Stew"))))
			client, err := fetcher.New(fetcher.Config{Identity: fetcher.Identity{Name: "PantryBot", InfoURL: agent}, Base: site, Sign: w.Sign})
			must(t, err)
			defer client.Close()
			_, err = client.Get(t.Context(), soup)
			must(t, err)
			if log := site.Log(); len(log) != 5 || strings.HasPrefix(log[0].Header.Get("Signature-Agent"), "sig1=") != cfg.Dictionary {
				t.Errorf("Signature-Agent: %s; the site saw\n%v", log[0].Header.Get("Signature-Agent"), log)
			}
		})
	}
}

func TestRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old, next := key(1), key(2)
		w := newWorld(t, webbotauth.Config{Keys: []webbotauth.Key{old}})
		expect := func(signing webbotauth.Key, published ...webbotauth.Key) {
			t.Helper()
			req := signed(t, w.Signer, soup)
			w.want(t, req, nil)
			if input := req.Header.Get("Signature-Input"); !strings.Contains(input, signing.ID()) {
				t.Errorf("signed as %s, want %v", input, signing)
			}
			answer := httptest.NewRecorder()
			w.Directory().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
			for _, k := range []webbotauth.Key{old, next} {
				want := slices.ContainsFunc(published, func(p webbotauth.Key) bool { return p.ID() == k.ID() })
				if strings.Contains(answer.Body.String(), k.ID()) != want || strings.Contains(answer.Header().Get("Signature-Input"), k.ID()) != want {
					t.Errorf("%v should be published: %v, in %s", k, want, answer.Body)
				}
			}
		}
		expect(old, old)

		next.NotBefore, old.NotAfter, next.NotAfter = time.Now().Add(2*time.Hour), time.Now().Add(3*time.Hour), time.Now().Add(4*time.Hour)
		if w.SetKeys(next) == nil {
			t.Error("SetKeys took a set with no key in force")
		}
		must(t, w.SetKeys(old, next))
		expect(old, old, next)
		time.Sleep(2 * time.Hour)
		expect(next, old, next)
		time.Sleep(time.Hour)
		expect(next, next)
		time.Sleep(time.Hour)
		if w.Sign(httptest.NewRequest(http.MethodGet, soup, nil)) == nil {
			t.Error("signed with an expired key")
		}
	})
}

func TestDirectoryVouchesOnlyForTheAgent(t *testing.T) {
	directory := newWorld(t, webbotauth.Config{}).Directory()
	answer := httptest.NewRecorder()
	directory.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "https://impostor.example/", nil))
	h := answer.Header()
	base := `"@authority";req: pantry.example` + "\n" + `"content-digest": ` + h.Get("Content-Digest") + "\n" +
		`"@signature-params": ` + strings.TrimPrefix(h.Get("Signature-Input"), "binding=")
	signature, err := base64.StdEncoding.DecodeString(strings.Split(h.Get("Signature"), ":")[1])
	must(t, err)
	if !ed25519.Verify(key(1).Private.Public().(ed25519.PublicKey), []byte(base), signature) {
		t.Error("the answer is not signed for the agent's host")
	}
	if h.Get("Content-Type") != "application/http-message-signatures-directory+json" || strings.Contains(answer.Body.String(), `"d"`) {
		t.Errorf("%s: %s", h.Get("Content-Type"), answer.Body)
	}
	answer = httptest.NewRecorder()
	if directory.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", nil)); answer.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST got %d", answer.Code)
	}
}

func TestParseKey(t *testing.T) {
	toPEM := func(kind string, private any) string {
		der, err := x509.MarshalPKCS8PrivateKey(private)
		must(t, err)
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	toJWK := func(d, x []byte) string {
		return fmt.Sprintf(`{"kty":"OKP","crv":"Ed25519","d":%q,"x":%q}`, base64.RawURLEncoding.EncodeToString(d), base64.URLEncoding.EncodeToString(x))
	}
	k := key(1).Private
	for _, text := range []string{toPEM("PRIVATE KEY", k), toJWK(k[:32], k[32:])} {
		for _, saved := range []string{text, "\ufeff \n" + strings.ReplaceAll(text, "\n", "\r\n")} {
			if got, err := webbotauth.ParseKey([]byte(saved)); err != nil || !got.Private.Equal(k) {
				t.Errorf("%q: %v", saved, err)
			}
		}
	}
	other, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	for want, text := range map[string]string{
		"neither PEM":     "",
		"PUBLIC KEY":      toPEM("PUBLIC KEY", k),
		"not Ed25519":     toPEM("PRIVATE KEY", other),
		"not private":     toJWK(nil, k[32:]),
		"does not belong": toJWK(k[:32], key(2).Private[32:]),
		`"kty"`:           `{"kty":"RSA"}`,
	} {
		if _, err := webbotauth.ParseKey([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q in it", err, want)
		}
	}
	if got := fmt.Sprintf("%+v", key(1)); got != "Ed25519 key "+key(1).ID() {
		t.Errorf("a key prints as %s", got)
	}
}

func TestBadConfig(t *testing.T) {
	keys := []webbotauth.Key{key(1)}
	for want, cfg := range map[string]webbotauth.Config{
		`"http://a.example"`:      {Agent: "http://a.example", Keys: keys},
		`"https://a.example/bot"`: {Agent: "https://a.example/bot", Keys: keys},
		"no key":                  {Agent: agent},
		"0 bytes":                 {Agent: agent, Keys: []webbotauth.Key{{}}},
		"Lifetime":                {Agent: agent, Keys: keys, Lifetime: 25 * time.Hour},
	} {
		if _, err := webbotauth.NewSigner(cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %s in it", err, want)
		}
	}
	for _, cfg := range []webbotauth.VerifierConfig{{Agents: []string{agent}}, {Hosts: []string{"a.example"}, Agents: []string{"a.example"}}} {
		if _, err := webbotauth.NewVerifier(cfg); err == nil {
			t.Errorf("%+v was accepted", cfg)
		}
	}
}

func BenchmarkSign(b *testing.B) {
	w, req := newWorld(b, webbotauth.Config{}), httptest.NewRequest(http.MethodGet, soup, nil)
	b.ReportAllocs()
	for b.Loop() {
		must(b, w.Sign(req))
	}
}
