package cache_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
)

func serve(t *testing.T, c cache.Config, h http.HandlerFunc) (rt *cache.Transport, url string) {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return newTransport(t, server.Client().Transport, c), server.URL
}

func TestR9_CutBodyIsAnErrorAndIsNotKept(t *testing.T) {
	var n atomic.Int32
	rt, url := serve(t, cache.Config{KeepFor: time.Hour}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "9")
		_, _ = io.WriteString(w, "leek soup"[:min(9, 5*n.Add(1))])
	})
	if got := get(rt, url); !errors.Is(got.err, io.ErrUnexpectedEOF) {
		t.Fatalf("got %q, %v", got.body, got.err)
	}
	get(rt, url).want(t, 200, "leek soup")
}

func TestHeadKeepsItsContentLength(t *testing.T) {
	rt, url := serve(t, cache.Config{KeepFor: time.Hour, MaxBodyBytes: 10}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "5000")
	})
	send(rt, request(t.Context(), http.MethodHead, url))
	resp, err := rt.RoundTrip(request(t.Context(), http.MethodHead, url))
	if err != nil || resp.ContentLength != 5000 || resp.Header.Get("Age") == "" || resp.Status != "200 OK" || resp.ProtoMajor != 1 {
		t.Errorf("got %+v, %v", resp, err)
	}
}

func TestEndlessBodyStreamsUntilItsCallerLeaves(t *testing.T) {
	for contentType, start := range map[string]string{"text/event-stream": "data", "text/plain": strings.Repeat("data", 10)} {
		ended := make(chan struct{})
		rt, url := serve(t, cache.Config{MaxBodyBytes: 10}, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, start)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
			close(ended)
		})
		ctx, cancel := context.WithCancel(t.Context())
		resp, err := rt.RoundTrip(request(ctx, http.MethodGet, url))
		if err != nil {
			t.Fatal(err)
		}
		got := make([]byte, len(start))
		if _, err := io.ReadFull(resp.Body, got); err != nil || string(got) != start {
			t.Errorf("%s: read %q, %v", contentType, got, err)
		}
		cancel()
		if _, err := resp.Body.Read(got); err == nil {
			t.Errorf("%s: the body goes on", contentType)
		}
		<-ended
	}
}

type countedBody struct {
	io.Reader
	open *atomic.Int32
}

func (b countedBody) Close() error {
	b.open.Add(-1)
	return nil
}

func TestLargeBodyReachesEveryCallerWholeAndIsClosed(t *testing.T) {
	type row struct{ callers, leave, requests int }
	cases(t, map[string]row{
		"all stay":         {3, 0, 3},
		"the first leaves": {3, 1, 2},
		"all leave":        {2, 2, 1},
	}, func(t *testing.T, c row) {
		var open, requests atomic.Int32
		text, store := strings.Repeat("soup", 100), newSpyStore()
		rt := newTransport(t, roundTripFunc(func(*http.Request) (*http.Response, error) {
			requests.Add(1)
			open.Add(1)
			time.Sleep(time.Second)
			return &http.Response{StatusCode: http.StatusOK, Header: header(), Body: countedBody{strings.NewReader(text), &open}}, nil
		}), cache.Config{Store: store, KeepFor: time.Hour, MaxBodyBytes: int64(len(text) - 1)})
		impatient, leave := context.WithCancel(t.Context())
		for range c.leave {
			start(impatient, rt)
		}
		var stayed []<-chan result
		for range c.callers - c.leave {
			stayed = append(stayed, start(t.Context(), rt))
		}
		leave()
		for _, done := range stayed {
			(<-done).want(t, 200, text)
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		if open.Load() != 0 || int(requests.Load()) != c.requests || len(store.values) != 0 {
			t.Errorf("%d bodies open, %d requests, %d stored; want 0, %d, 0", open.Load(), requests.Load(), len(store.values), c.requests)
		}
	})
}
