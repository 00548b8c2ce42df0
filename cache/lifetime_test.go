package cache_test

import (
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/trip"
)

const lifetime = 30 * time.Minute

func TestR9_KeptForTheLifetimeWhateverTheHeadersSay(t *testing.T) {
	cases(t, map[string]*origin{
		"no headers":  newOrigin(200),
		"no-store":    newOrigin(200, "Cache-Control", "no-store, no-cache, private, max-age=0", "Expires", "0"),
		"vary star":   newOrigin(200, "Vary", "*"),
		"already old": newOrigin(200, "Cache-Control", "max-age=60", "Age", "86400"),
		"a year":      newOrigin(200, "Cache-Control", "max-age=31536000"),
		"redirect":    newOrigin(302, "Location", "/stew"),
	}, func(t *testing.T, site *origin) {
		rt := newTransport(t, site, cache.Config{KeepFor: lifetime, Forget: true})
		get(rt, page).want(t, site.status, "1")
		time.Sleep(lifetime - time.Second)
		get(rt, page).want(t, site.status, "1")
		getWith(rt, trip.Info{Revalidate: true}, "Cache-Control", "no-cache, max-age=0").want(t, site.status, "1")
		time.Sleep(time.Second)
		get(rt, page).want(t, site.status, "2")
	})
}

func TestR9_FailuresAreNotKept(t *testing.T) {
	cases(t, map[string]*origin{
		"202": newOrigin(202), "206": newOrigin(206, "Cache-Control", "max-age=60"), "304": newOrigin(304),
		"403": newOrigin(403), "404": newOrigin(404), "429": newOrigin(429, "Cache-Control", "max-age=60"), "503": newOrigin(503),
		"503 for a minute": newOrigin(503, "Retry-After", "60", "Cache-Control", "max-age=14400"),
	}, func(t *testing.T, site *origin) {
		rt := newTransport(t, site, cache.Config{KeepFor: lifetime})
		get(rt, page)
		get(rt, page).want(t, site.status, "2")
	})
}

func TestR9_EachVariantIsDownloadedOnce(t *testing.T) {
	site := newOrigin(200, "Vary", "accept-language, *", "Cache-Control", "no-store")
	rt := newTransport(t, site, cache.Config{KeepFor: lifetime})
	for range 2 {
		get(rt, page, "Accept-Language", "en").want(t, 200, "1")
		get(rt, page, "Accept-Language", "de").want(t, 200, "2")
		get(rt, page).want(t, 200, "3")
	}
	send(rt, request(t.Context(), http.MethodPut, page)).want(t, 200, "4")
	get(rt, page, "Accept-Language", "en").want(t, 200, "5")
	get(rt, page, "Accept-Language", "de").want(t, 200, "6")
}

func TestR3_PageIsGoneThoughNobodyAsks(t *testing.T) {
	cases(t, map[string]*origin{
		"page": newOrigin(200, "Cache-Control", "max-age=31536000, stale-if-error=999999", "Etag", `"a"`),
		"404":  newOrigin(404, "Cache-Control", "max-age=31536000"),
	}, func(t *testing.T, site *origin) {
		store := cache.NewMemory(0)
		get(newTransport(t, site, cache.Config{Store: store, KeepFor: lifetime, Forget: true}), page)
		time.Sleep(lifetime - 1)
		if store.Size() == 0 {
			t.Fatal("the page went early")
		}
		time.Sleep(time.Nanosecond)
		synctest.Wait()
		if n := store.Size(); n != 0 {
			t.Errorf("%d bytes are left", n)
		}
	})
}

func TestV11_HeadersMayAllowLongerThanTheLifetime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rt := newTransport(t, newOrigin(200, "Cache-Control", "max-age=7200"), cache.Config{KeepFor: time.Hour})
		get(rt, page)
		time.Sleep(2*time.Hour - time.Second)
		get(rt, page).want(t, 200, "1")
		time.Sleep(time.Second)
		get(rt, page).want(t, 200, "2")
	})
}

func TestHowLongTheStoreIsAskedToKeep(t *testing.T) {
	const day = 24 * time.Hour
	type row struct {
		config cache.Config
		header []string
		want   []time.Duration
	}
	minute := []string{"Cache-Control", "max-age=60"}
	cases(t, map[string]row{
		"of no use":             {},
		"may stand in":          {header: minute, want: []time.Duration{time.Minute + day}},
		"may not stand in":      {cache.Config{NoStale: true}, minute, []time.Duration{time.Minute}},
		"can be revalidated":    {cache.Config{NoStale: true}, []string{"Etag", `"a"`}, []time.Duration{day}},
		"no-store, forced":      {cache.Config{KeepFor: time.Hour}, []string{"Etag", `"a"`, "Cache-Control", "no-store"}, []time.Duration{time.Hour}},
		"guess is a day at top": {cache.Config{}, []string{"Last-Modified", "Mon, 01 Jan 1990 00:00:00 GMT"}, []time.Duration{2 * day}},
	}, func(t *testing.T, c row) {
		store := newSpyStore()
		c.config.Store = store
		get(newTransport(t, newOrigin(200, c.header...), c.config), page)
		if !slices.Equal(store.ttls, c.want) {
			t.Errorf("stored for %v, want %v", store.ttls, c.want)
		}
	})
}

func TestEachReaderOfAStoreKeepsItsOwnRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, site := newSpyStore(), newOrigin(200, "Cache-Control", "no-store")
		forced := newTransport(t, site, cache.Config{Store: store, KeepFor: lifetime, Forget: true})
		plain := newTransport(t, site, cache.Config{Store: store})
		get(forced, page)
		site.answer(200, "Cache-Control", "max-age=86400")
		get(plain, page).want(t, 200, "2")
		get(forced, page).want(t, 200, "2")
		time.Sleep(lifetime)
		get(forced, page).want(t, 200, "3")
	})
}

func TestWaitingForATurnDoesNotAgeAResponse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200, "Cache-Control", "max-age=60").slow()
		rt := newTransport(t, roundTripFunc(func(req *http.Request) (*http.Response, error) {
			time.Sleep(time.Hour)
			trip.From(req.Context()).Progress.Started(time.Now())
			return site.RoundTrip(req)
		}), cache.Config{})
		get(rt, page)
		if age := get(rt, page).want(t, 200, "1").header.Get("Age"); age != "1" {
			t.Errorf("Age is %s, want the 1 second on the wire", age)
		}
	})
}
