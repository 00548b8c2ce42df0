package cache_test

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/body"
)

func TestWhatCountsAsTheSamePage(t *testing.T) {
	store, site := newSpyStore(), newOrigin(200)
	rt := newTransport(t, site, cache.Config{Store: store, KeepFor: time.Hour})
	for _, url := range []string{"https://soup.example/?a=1", "HTTPS://Soup.Example:443?a=1#card"} {
		get(rt, url).want(t, 200, "1")
	}
	for _, url := range []string{
		"http://soup.example/?a=1", "https://www.soup.example/?a=1", "https://soup.example:8443/?a=1",
		"https://soup.example/?a=2", "https://soup.example/", "https://cook:secret@soup.example/?a=1",
	} {
		if get(rt, url).body == "1" {
			t.Errorf("%s got the first page", url)
		}
	}
	virtual, lowerCase := request(t.Context(), http.MethodGet, "https://soup.example/?a=1"), request(t.Context(), http.MethodGet, "https://soup.example/?a=1")
	virtual.Host, lowerCase.Header["cookie"] = "stew.example", []string{"id=1"}
	for name, got := range map[string]result{
		"another Host":      send(rt, virtual),
		"a cookie":          send(rt, lowerCase),
		"HEAD":              send(rt, request(t.Context(), http.MethodHead, "https://soup.example/?a=1")),
		"another bot":       get(rt, "https://soup.example/?a=1", "User-Agent", "OtherBot"),
		"another namespace": get(newTransport(t, site, cache.Config{Store: store, KeepFor: time.Hour, Namespace: "private"}), "https://soup.example/?a=1"),
	} {
		if got.body == "1" {
			t.Errorf("%s got the first page", name)
		}
	}
}

func TestEncodedBodyGoesOnlyToThoseWhoAskedForTheCoding(t *testing.T) {
	rt := newTransport(t, newOrigin(200, "Content-Encoding", "br"), cache.Config{KeepFor: time.Hour})
	get(rt, page, "Accept-Encoding", "br")
	get(rt, page).want(t, 200, "2")
}

func TestStoreSeesNoSecrets(t *testing.T) {
	store := newSpyStore()
	site := newOrigin(200, "Set-Cookie", "id=secret", "Vary", "X-Api-Key")
	rt := newTransport(t, site, cache.Config{Store: store, KeepFor: time.Hour})
	get(rt, page+"?token=secret", "X-Api-Key", "secret")
	get(rt, page, "Authorization", "secret")
	if key, value := store.only(t); strings.Contains(key+string(value), "secret") {
		t.Errorf("stored %q under %q", value, key)
	}
}

func TestDamagedOrNewerValueIsAMiss(t *testing.T) {
	store, reported := newSpyStore(), 0
	rt := newTransport(t, newOrigin(200, "Etag", `"a"`), cache.Config{Store: store, KeepFor: time.Hour, OnError: func(error) { reported++ }})
	get(rt, page)
	key, good := store.only(t)
	var bad [][]byte
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 3 // in the last byte, this makes format 2
		bad = append(bad, flipped, good[:i], good[i+1:])
	}
	for i, value := range bad {
		store.values[key] = value
		if got := get(rt, page); got.err != nil || got.header.Get("Age") != "" || reported != i+1 {
			t.Fatalf("with %q stored: got %+v, and %d reports for %d bad values", value, got, reported, i+1)
		}
	}
}

func TestFailingStoreOnlyMisses(t *testing.T) {
	store := newSpyStore()
	store.err = errors.New("disk full")
	var reported []error
	rt := newTransport(t, newOrigin(200), cache.Config{Store: store, KeepFor: time.Hour, OnError: func(err error) { reported = append(reported, err) }})
	get(rt, page).want(t, 200, "1")
	if len(reported) != 2 || !errors.Is(reported[1], store.err) {
		t.Errorf("reported %v, want the read and the write", reported)
	}
	store.err = nil
	get(rt, page).want(t, 200, "2")
	get(rt, page).want(t, 200, "2")
}

func TestPageIsNotCopied(t *testing.T) {
	for _, spare := range []int{0, 40, 100, 1024} {
		data := append(make([]byte, 0, 4+spare), "soup"...)
		rt := newTransport(t, roundTripFunc(func(*http.Request) (*http.Response, error) {
			return &http.Response{StatusCode: http.StatusOK, Header: header("Etag", `"a"`), Body: body.New(data)}, nil
		}), cache.Config{KeepFor: time.Hour})
		for i := range 2 {
			resp, err := rt.RoundTrip(request(t.Context(), http.MethodGet, page))
			if err != nil {
				t.Fatal(err)
			}
			got, _ := body.Bytes(resp.Body)
			if string(got) != "soup" || cap(got) != len(got) || resp.Header.Get("Etag") != `"a"` {
				t.Fatalf("with %d spare bytes: body %q of capacity %d, header %v", spare, got, cap(got), resp.Header)
			}
			if (i == 0 || spare == 1024) && &got[0] != &data[0] {
				t.Errorf("with %d spare bytes: request %d got a copy", spare, i+1)
			}
		}
	}
}

func TestBadConfig(t *testing.T) {
	for field, c := range map[string]cache.Config{"KeepFor": {KeepFor: -1}, "Forget": {Forget: true}, "MaxBodyBytes": {MaxBodyBytes: -1}} {
		if _, err := cache.NewTransport(nil, c); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("%s: err = %v", field, err)
		}
	}
}

// Whatever a site sends, the copy equals the original.
func FuzzStoredResponse(f *testing.F) {
	f.Add("Cache-Control", `max-age="60", x="\",`, []byte("soup"))
	f.Add("Vary", "a,,*, Accept-Language", []byte{})
	f.Add("Expires", "Thursday, 18-Aug-50 02:01:18 GMT", []byte("pfc\x01"))
	f.Add("Age", "99999999999999999999999", bytes.Repeat([]byte{0x80}, 200))
	f.Fuzz(func(t *testing.T, name, value string, data []byte) {
		sent := 0
		rt := newTransport(t, roundTripFunc(func(*http.Request) (*http.Response, error) {
			sent++
			return &http.Response{StatusCode: http.StatusOK, Header: header(name, value, "X-Echo", value), Body: body.New(slices.Clone(data))}, nil
		}), cache.Config{Store: newSpyStore(), KeepFor: time.Hour})
		get(rt, page, "Accept-Language", value)
		got := get(rt, page, "Accept-Language", value).want(t, 200, string(data))
		if sent != 1 || got.header.Get("X-Echo") != value && http.CanonicalHeaderKey(name) != "Connection" {
			t.Errorf("%d downloads, header %v", sent, got.header)
		}
	})
}
