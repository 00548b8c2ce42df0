package robots_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/robots"
)

const fileKey = "robots::pantrybot:file:https://soup.example"

func TestStoredFormat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := newStore()
		site := fetchertest.NewSite().Robots(noStew).Handle("down.example"+file, fetchertest.Status(503, "Retry-After", "90"))
		rt := newTransport(t, site, robots.Config{Store: store})
		must(t, get(t.Context(), rt, soup))
		_ = wantUnreachable(t, get(t.Context(), rt, "http://down.example:81/"))
		for key, want := range map[string]string{
			fileKey: "24h0m0s robots/1 c7ee219a file 200 946684800000000000\n" + noStew,
			"robots::pantrybot:failure:http://down.example:81": "1m30s robots/1 5bbf07db status 503 946684800000000000\n1m30s",
		} {
			if got := fmt.Sprintf("%v %s", time.Until(store.expires[key]), store.values[key]); got != want {
				t.Errorf("%s: got %q, want %q", key, got, want)
			}
		}
	})
}

func TestWhoSharesAStoredFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site, store := fetchertest.NewSite().Robots(noStew), newStore()
		for _, c := range []struct {
			cfg   robots.Config
			loads int
		}{
			{robots.Config{}, 1},
			{robots.Config{}, 1},
			{robots.Config{Token: "OtherBot"}, 2},
			{robots.Config{Namespace: "private"}, 3},
			{robots.Config{TTL: time.Hour}, 4},
		} {
			c.cfg.Store = store
			wantIs(t, get(t.Context(), newTransport(t, site, c.cfg), stew), robots.ErrDisallowed)
			wantLoads(t, site, c.loads)
			time.Sleep(time.Hour)
		}
	})
}

func TestABadStoreOnlyMisses(t *testing.T) {
	now := time.Now().UnixNano()
	stores := []*mapStore{newStore()}
	stores[0].err = errors.New("down")
	sealed := func(format string, at int64) string {
		rest := fmt.Sprintf(format, at)
		return fmt.Sprintf("robots/1 %08x %s", crc32.ChecksumIEEE([]byte(rest)), rest)
	}
	good := sealed("file 200 %d\n"+noStew, now)
	for _, value := range []string{
		good[:len(good)-4], strings.Replace(good, "/stew", "/stow", 1),
		"", "junk\n", strings.Replace(good, "robots/1", "robots/2", 1), sealed("new 200 %d\n", now),
		sealed("file 99999 %d\n", now), sealed("file 200 %d\n", now+int64(time.Hour)),
	} {
		store := newStore()
		must(t, store.Set(t.Context(), fileKey, []byte(value), time.Hour))
		stores = append(stores, store)
	}
	for _, store := range stores {
		site := fetchertest.NewSite().Robots(noStew)
		rt := newTransport(t, site, robots.Config{Store: store})
		wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
		must(t, get(t.Context(), rt, soup))
		wantLoads(t, site, 1)
	}
}

func TestAStoredTimeOutIsStillOne(t *testing.T) {
	site, store := fetchertest.NewSite(), newStore()
	for _, next := range []http.RoundTripper{failOn("soup.example", context.DeadlineExceeded, site), site} {
		var timeout interface{ Timeout() bool }
		if e := wantUnreachable(t, get(t.Context(), newTransport(t, next, robots.Config{Store: store}), soup)); !errors.As(e, &timeout) || !timeout.Timeout() {
			t.Errorf("the cause is lost: %v", e)
		}
	}
	wantPaths(t, site)
}

func TestRecheckFindsAnotherProcesssAnswer(t *testing.T) {
	for _, answer := range []http.Handler{text(noStew), fetchertest.Status(500), fetchertest.BotCheck(403)} {
		synctest.Test(t, func(t *testing.T) {
			site, cfg := fetchertest.NewSite().Handle(file, answer), robots.Config{Store: newStore()}
			late := queued(t, func(*http.Request) time.Duration { return time.Second }, site, cfg)
			result := make(chan error)
			go func() { result <- get(t.Context(), late, stew) }()
			synctest.Wait()
			want := get(t.Context(), newTransport(t, site, cfg), stew)
			if got := <-result; got == nil || got.Error() != want.Error() {
				t.Errorf("err = %v, want %v", got, want)
			}
			wantPaths(t, site, file)
		})
	}
}

func TestRecheckOnARedirect(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := canonical()
		rt := queued(t, func(req *http.Request) time.Duration {
			return map[bool]time.Duration{true: time.Minute}[req.Response != nil]
		}, site, robots.Config{})
		result := make(chan error)
		go func() { result <- get(t.Context(), rt, stew) }()
		synctest.Wait()
		must(t, get(t.Context(), rt, "https://www.soup.example/soup"))
		wantIs(t, <-result, robots.ErrDisallowed)
		wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
		wantLoads(t, site, 2)
	})
}

func TestAFailureBeforeTheLastFileIsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle(file, fetchertest.InTurn(fetchertest.Status(500), text(""), text(noStew)))
		cfg := robots.Config{Store: newStore(), AllowUnreachable: true, TTL: time.Minute, RetryUnreachable: time.Hour}
		rt := newTransport(t, site, cfg)
		must(t, get(t.Context(), rt, stew))
		time.Sleep(time.Second)
		must(t, get(trip.With(t.Context(), trip.Info{RobotsSince: time.Now()}), rt, stew))
		time.Sleep(time.Minute)
		wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
	})
}
