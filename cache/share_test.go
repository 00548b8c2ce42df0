package cache_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/trip"
)

func TestR9_CallersAtOnceShareOneAnswer(t *testing.T) {
	cases(t, map[string]int{"200": 200, "404": 404, "429": 429}, func(t *testing.T, status int) {
		store := newSpyStore()
		site := newOrigin(status, "Cache-Control", "no-store", "Set-Cookie", "id=1", "Link", "a", "Link", "b").slow()
		rt := newTransport(t, site, cache.Config{Store: store})
		var callers []<-chan result
		for range 50 {
			callers = append(callers, start(t.Context(), rt))
		}
		for i, done := range callers {
			h := (<-done).want(t, status, "1").header
			if got := h.Get("Set-Cookie") != ""; got != (i == 0) {
				t.Errorf("caller %d got the cookie: %t", i, got)
			}
			if got := strings.Join(h["Link"], ""); got != "ab" {
				t.Errorf("caller %d got the links %q", i, got)
			}
			h["Link"][0] = "changed by a caller"
		}
		if store.gets != 1 {
			t.Errorf("the store was asked %d times, want once for all", store.gets)
		}
	})
}

func TestCallersShareAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := (&origin{err: io.ErrUnexpectedEOF}).slow()
		rt := newTransport(t, site, cache.Config{})
		for _, done := range []<-chan result{start(t.Context(), rt), start(t.Context(), rt)} {
			if err := (<-done).err; !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("err = %v", err)
			}
		}
		site.saw(t, 1)
	})
}

func TestWhoMayNotShare(t *testing.T) {
	type row struct {
		vary   string
		info   trip.Info
		header []string
	}
	cases(t, map[string]row{
		"cookie":        {header: []string{"Cookie", "id=2"}},
		"authorization": {header: []string{"Authorization", "Bearer 2"}},
		"range":         {header: []string{"Range", "bytes=0-"}},
		"user agent":    {header: []string{"User-Agent", "OtherBot"}},
		"validators":    {header: []string{"If-None-Match", `"a"`}},
		"types":         {info: trip.Info{Types: "text/xml"}},
		"vary":          {vary: "Accept", header: []string{"Accept", "text/xml"}},
		"vary star":     {vary: "*"},
	}, func(t *testing.T, c row) {
		rt := newTransport(t, newOrigin(200, "Vary", c.vary).slow(), cache.Config{})
		first, second := start(t.Context(), rt), start(trip.With(t.Context(), c.info), rt, c.header...)
		(<-first).want(t, 200, "1")
		(<-second).want(t, 200, "2")
	})
}

func TestCallersOfAnotherVariantShareWithEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rt := newTransport(t, newOrigin(200, "Vary", "Accept").slow(), cache.Config{})
		first := start(t.Context(), rt)
		second, third := start(t.Context(), rt, "Accept", "text/xml"), start(t.Context(), rt, "Accept", "text/xml")
		(<-first).want(t, 200, "1")
		(<-second).want(t, 200, "2")
		(<-third).want(t, 200, "2")
	})
}

func TestDownloadOutlivesTheCallerThatStartedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200).slow()
		rt := newTransport(t, site, cache.Config{})
		ctx, cancel := context.WithCancel(t.Context())
		req := request(ctx, http.MethodGet, page)
		req.Cancel = ctx.Done() //nolint:staticcheck // as http.Client does for its Timeout
		first := make(chan result)
		go func() { first <- send(rt, req) }()
		synctest.Wait()
		second := start(t.Context(), rt)
		cancel()
		if err := (<-first).err; !errors.Is(err, context.Canceled) {
			t.Errorf("the first got %v", err)
		}
		req.Header.Set("Authorization", "for the caller's next request")
		(<-second).want(t, 200, "1")
		if sent := site.saw(t, 1)[0]; len(sent.Header) > 0 || sent.Cancel != nil { //nolint:staticcheck // as above
			t.Errorf("the download is still tied to the first caller's request: %v", sent.Header)
		}
	})
}

func TestObserverHearsTheCachesPart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200, "Cache-Control", "max-age=60", "Etag", `"a"`).slow()
		rt := newTransport(t, site, cache.Config{})
		heard := new(uses)
		info := trip.Info{Observer: heard}
		first := start(t.Context(), rt)
		getWith(rt, info)
		<-first
		getWith(rt, info)
		time.Sleep(time.Minute)
		getWith(rt, info).want(t, 200, "1")
		getWith(rt, info, "Cookie", "id=1")
		getWith(rt, info, "User-Agent", "OtherBot")
		time.Sleep(time.Minute)
		site.err = io.EOF
		getWith(rt, info)
		if got, want := strings.Join(heard.list, " "), "joined hit revalidated bypass miss stale"; got != want {
			t.Errorf("heard %q, want %q", got, want)
		}
	})
}

// waitingGate holds each request for a minute, and then asks the cache above it as the real gate does.
func waitingGate(t *testing.T, site *origin, c cache.Config) (rt *cache.Transport) {
	rt = newTransport(t, roundTripFunc(func(req *http.Request) (*http.Response, error) {
		time.Sleep(time.Minute)
		req = req.Clone(context.WithoutCancel(req.Context()))
		if err := rt.Recheck(req); err != nil {
			if !errors.Is(err, trip.ErrOurs) {
				t.Errorf("%v does not match ErrOurs", err)
			}
			return nil, fmt.Errorf("at the gate: %w", err)
		}
		return site.RoundTrip(req)
	}), c)
	return rt
}

func TestR9_RecheckFindsWhatAnotherProcessFetched(t *testing.T) {
	cases(t, map[string]trip.Info{"plain": {}, "revalidate": {Revalidate: true}}, func(t *testing.T, info trip.Info) {
		site, c := newOrigin(200, "Cache-Control", "max-age=600").slow(), cache.Config{Store: newSpyStore()}
		waiting := start(trip.With(t.Context(), info), waitingGate(t, site, c))
		get(newTransport(t, site, c), page)
		(<-waiting).want(t, 200, "1")
		site.saw(t, 1)
	})
}

func TestRecheckLeavesOtherRequestsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200, "Cache-Control", "max-age=600")
		rt := waitingGate(t, site, cache.Config{})
		get(rt, page).want(t, 200, "1")
		getWith(rt, trip.Info{Revalidate: true}).want(t, 200, "2")
		get(rt, page, "Cookie", "id=1").want(t, 200, "3")
		if err := rt.Recheck(request(t.Context(), http.MethodGet, page)); err != nil {
			t.Errorf("for a request that did not come through the cache: %v", err)
		}
	})
}

func TestRandomCallersGetTheirOwnPageAndCauseOneDownload(t *testing.T) {
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			completed := map[string]int{}
			config := cache.Config{KeepFor: time.Hour}
			if seed%2 == 0 {
				config.Store = newSpyStore()
			}
			rt := newTransport(t, roundTripFunc(func(req *http.Request) (*http.Response, error) {
				select {
				case <-time.After(time.Second + time.Microsecond):
				case <-req.Context().Done():
					return nil, req.Context().Err()
				}
				text := req.URL.Path + req.Header.Get("Accept")
				mu.Lock()
				defer mu.Unlock()
				completed[text]++
				return &http.Response{StatusCode: http.StatusOK, Header: header("Vary", "Accept"), Body: io.NopCloser(strings.NewReader(text))}, nil
			}), config)

			random := rand.New(rand.NewPCG(seed, 0))
			var callers sync.WaitGroup
			for range 200 {
				path, accept := fmt.Sprint("/", random.IntN(8)), fmt.Sprint("text/", random.IntN(3))
				patience := time.Duration(1+random.IntN(3000)) * time.Millisecond
				callers.Go(func() {
					ctx, cancel := context.WithTimeout(t.Context(), patience)
					defer cancel()
					got := send(rt, request(ctx, http.MethodGet, "https://soup.example"+path, "Accept", accept))
					if got.err == nil && got.body != path+accept || got.err != nil && ctx.Err() == nil {
						t.Errorf("seed %d: asked for %s %s, got %q, %v", seed, path, accept, got.body, got.err)
					}
				})
				time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
			}
			callers.Wait()
			for text, n := range completed {
				if n > 1 {
					t.Errorf("seed %d: %s was downloaded %d times", seed, text, n)
				}
			}
		})
	}
}
