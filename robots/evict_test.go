package robots_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/robots"
)

func TestADroppedFileLeavesItsDebtAndThenNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Robots("User-agent: *\nCrawl-delay: 60\nDisallow: /"+strings.Repeat("a", 3000)).
			Handle("other.example/robots.txt", fetchertest.HTML("User-agent: *\nDisallow: /"+strings.Repeat("a", 3000)))
		gate, err := hostlimit.NewTransport(site, hostlimit.Config{})
		if err != nil {
			t.Fatal(err)
		}
		rt := newTransport(t, gate, robots.Config{MaxBytes: 4000, OnCrawlDelay: gate.SetDelay}) // there is room for one
		for _, host := range []string{"slow", "other", "slow", "other"} {
			wantIs(t, get(t.Context(), rt, "https://"+host+".example/soup"), nil)
		}
		want := []time.Duration{0, time.Minute, 2 * time.Minute, 3 * time.Minute}
		if got := site.Log().Host("slow.example").Arrivals(); !slices.Equal(got, want) {
			t.Errorf("the site saw requests at %v, want %v", got, want)
		}
		time.Sleep(2 * time.Minute)
		if hosts, err := gate.Hosts(t.Context()); len(hosts) > 0 || err != nil {
			t.Errorf("the gate still keeps %+v, %v", hosts, err)
		}
	})
}
