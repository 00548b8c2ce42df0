package webbotauth_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/webbotauth"
)

func TestWhatIsRefused(t *testing.T) {
	edit := func(name, from, to string) func(*http.Request) {
		return func(req *http.Request) { req.Header.Set(name, strings.Replace(req.Header.Get(name), from, to, 1)) }
	}
	for _, c := range []struct {
		name   string
		change func(*http.Request)
		want   error
	}{
		{"nothing", func(*http.Request) {}, nil},
		{"among others", func(req *http.Request) { req.Header.Add("Signature-Input", `cdn=("@path");tag="cdn", odd=1`) }, nil},
		{"unsigned", func(req *http.Request) { clear(req.Header) }, webbotauth.ErrUnsigned},
		{"another purpose", edit("Signature-Input", "web-bot-auth", "other"), webbotauth.ErrUnsigned},
		{"a stranger", edit("Signature-Agent", "pantry", "stranger"), webbotauth.ErrUnknownAgent},
		{"another host of ours", func(req *http.Request) { req.Host = "stew.example" }, webbotauth.ErrInvalid},
		{"another path", func(req *http.Request) { req.URL.Path = "/admin" }, webbotauth.ErrInvalid},
		{"another method", func(req *http.Request) { req.Method = http.MethodPost }, webbotauth.ErrInvalid},
		{"another nonce", edit("Signature-Input", `nonce="`, `nonce="x`), webbotauth.ErrInvalid},
		{"no signature", edit("Signature", "sig1", "sig2"), webbotauth.ErrInvalid},
		{"garbled", edit("Signature-Input", "(", "(("), webbotauth.ErrInvalid},
		{"huge", edit("Signature-Input", `nonce="`, `nonce="`+strings.Repeat("x", 1<<20)), webbotauth.ErrInvalid},
		{"late", func(*http.Request) { time.Sleep(91 * time.Second) }, webbotauth.ErrInvalid},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, webbotauth.Config{CoverPath: true})
				req := signed(t, w.Signer, soup)
				c.change(req)
				w.want(t, req, c.want)
				if log := w.home.Log(); len(log) != len(log.Host("pantry.example")) {
					t.Errorf("the verifier asked\n%v", log)
				}
			})
		})
	}
}

func TestASignatureCannotBePassedOn(t *testing.T) {
	w := newWorld(t, webbotauth.Config{})
	w.want(t, signed(t, w.Signer, "https://elsewhere.example/"), webbotauth.ErrInvalid)
	req := signed(t, w.Signer, soup)
	w.want(t, req, nil)
	w.want(t, req, webbotauth.ErrInvalid)
}

// These signatures are sound, and made without the Signer, as another bot would.
func TestOtherBotsSignatures(t *testing.T) {
	const (
		authority = `"@authority": soup.example`
		named     = `"signature-agent": "` + agent + `"`
	)
	now := time.Now().Unix()
	times := func(created, expires int64) string {
		return fmt.Sprintf(";created=%d;expires=%d", now+created, now+expires)
	}
	for _, c := range []struct {
		lines  []string
		params string
		want   error
	}{
		{[]string{authority, named}, times(0, 60), nil},
		{[]string{`"@target-uri": ` + soup, named, `"@query": ?size=2`, `"@scheme": https`, `"@request-target": /leek?size=2`, `"accept": a, b`}, times(0, 60), nil},
		{[]string{named}, times(0, 60), webbotauth.ErrInvalid},
		{[]string{authority}, times(0, 60), webbotauth.ErrInvalid},
		{[]string{authority, named, authority}, times(0, 60), webbotauth.ErrInvalid},
		{[]string{authority, named, `"cookie": `}, times(0, 60), webbotauth.ErrInvalid},
		{[]string{authority, named}, "", webbotauth.ErrInvalid},
		{[]string{authority, named}, times(600, 660), webbotauth.ErrInvalid},
		{[]string{authority, named}, times(0, 25*3600), webbotauth.ErrInvalid},
		{[]string{authority, named}, times(0, 60) + `;alg="hmac-sha256"`, webbotauth.ErrInvalid},
	} {
		var names []string
		for _, line := range c.lines {
			names = append(names, strings.Split(line, ": ")[0])
		}
		input := fmt.Sprintf(`(%s)%s;keyid=%q;tag="web-bot-auth"`, strings.Join(names, " "), c.params, key(1).ID())
		signature := ed25519.Sign(key(1).Private, []byte(strings.Join(c.lines, "\n")+"\n\"@signature-params\": "+input))
		req := httptest.NewRequest(http.MethodGet, "/leek?size=2", nil)
		req.Host, req.Header = "Soup.example:443", http.Header{
			"Accept": {"a", "b"}, "Signature-Agent": {`"` + agent + `"`}, "Signature-Input": {"s=" + input},
			"Signature": {"s=:" + base64.StdEncoding.EncodeToString(signature) + ":"},
		}
		t.Run(strings.Join(names, ""), func(t *testing.T) { newWorld(t, webbotauth.Config{}).want(t, req, c.want) })
	}
}

func TestWhenTheDirectoryIsLoaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, thief := newWorld(t, webbotauth.Config{}), newWorld(t, webbotauth.Config{})
		w.home.Handle(webbotauth.DirectoryPath, fetchertest.Slow(time.Second, w.Directory()))
		many := func(s *webbotauth.Signer, want error, loads int) {
			t.Helper()
			var wg sync.WaitGroup
			for range 10 {
				req := signed(t, s, soup)
				wg.Go(func() { w.want(t, req, want) })
			}
			wg.Wait()
			if got := len(w.home.Log()); got != loads {
				t.Fatalf("%d loads, want %d", got, loads)
			}
		}
		many(w.Signer, nil, 1)
		must(t, w.SetKeys(key(2)))
		many(w.Signer, webbotauth.ErrInvalid, 1)
		time.Sleep(time.Minute)
		many(w.Signer, nil, 2)
		many(thief.Signer, webbotauth.ErrInvalid, 2)

		w.home.Handle(webbotauth.DirectoryPath, fetchertest.Redirect("https://elsewhere.example/"))
		time.Sleep(time.Minute)
		many(thief.Signer, webbotauth.ErrDirectory, 3)
		many(w.Signer, nil, 3)
		time.Sleep(time.Hour)
		many(w.Signer, webbotauth.ErrDirectory, 4)
	})
}

func FuzzVerify(f *testing.F) {
	w := newWorld(f, webbotauth.Config{Dictionary: true, Lifetime: time.Hour})
	h := signed(f, w.Signer, soup).Header
	f.Add(h.Get("Signature-Agent"), h.Get("Signature-Input"), h.Get("Signature"))
	f.Add(`%"a`, `a=%"%`, `a=@`)
	f.Fuzz(func(t *testing.T, name, input, signature string) {
		req := httptest.NewRequest(http.MethodGet, "https://stew.example/", nil)
		req.Header = http.Header{"Signature-Agent": {name}, "Signature-Input": {input}, "Signature": {signature}}
		if _, err := w.Verify(req); err == nil {
			t.Error("a signature that was made for another host was accepted")
		}
	})
}
