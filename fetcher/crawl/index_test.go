package crawl_test

import (
	"encoding/json"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

const paywall = `<script type="application/ld+json">{"@type": "WebPage", "isAccessibleForFree": false}</script>`

func TestI12_PaywallHoldsUnderAnyPolicy(t *testing.T) {
	inWorld(t, func(w *world) {
		w.use(fetcher.Policy{})
		w.Handle("/*", dishes).Page(soup, dish{path: soup, head: paywall, body: linksTo(stew)}.html())
		for _, got := range []results{w.discover(soup), w.refresh(soup)} {
			if r := w.of(got, soup); r.State != crawl.Later || r.Recipe != nil || !errors.Is(r.err, fetcher.ErrLogin) {
				w.Errorf("state %q, error %v", r.State, r.err)
			}
		}
		if len(w.log().Path(stew)) > 0 {
			w.Errorf("a link behind the paywall was followed")
		}
	})
}

func TestRunThatCannotBeginSaysWhy(t *testing.T) {
	inWorld(t, func(w *world) {
		ctx, urls, bare := w.Context(), slices.Values([]string{blogURL}), crawl.Index{Hosts: w.index.Hosts}
		for _, c := range []struct {
			run  iter.Seq2[crawl.Result, error]
			want string
		}{
			{bare.Discover(ctx, urls), "Index.Fetcher"},
			{bare.Continue(ctx, crawl.NewFrontier(blogURL)), "Index.Fetcher"},
			{bare.Refresh(ctx, slices.Values([]crawl.Entry{{URL: blogURL}})), "Index.Fetcher"},
			{bare.Feed(ctx, urls, feed.Links), "Index.Fetcher"},
			{w.index.Feed(ctx, urls, nil), "feed.Links"},
			{crawl.Index{Fetcher: w.client}.Discover(ctx, urls), `put "soup.example" in crawl.Index.Hosts`},
			{crawl.Index{Fetcher: w.client, Hosts: []string{"*.example"}}.Discover(ctx, urls), `Index.Hosts: "*.example"`},
			{crawl.Index{Fetcher: w.client, Hosts: []string{"soup.example:8080"}}.Discover(ctx, urls), "enabled hosts (soup.example:8080)"},
		} {
			if got := w.gather(c.run); len(got) != 1 || got[0].err == nil || !strings.Contains(got[0].err.Error(), c.want) {
				w.Errorf("got %+v, want one error that says %q", got, c.want)
			}
		}
		w.saw()
	})
}

func TestResultsAndLinksSurviveJSON(t *testing.T) {
	inWorld(t, func(w *world) {
		w.Page(soup, dish{path: soup, head: robotsMeta("noarchive")}.html())
		want := w.of(w.discover(soup), soup).Result
		want.Due = want.Due.UTC()
		text, err := json.Marshal(want)
		w.must(err)
		var got crawl.Result
		if w.must(json.Unmarshal(text, &got)); !reflect.DeepEqual(got, want) || !strings.Contains(string(text), `"state":"found","final_url":`) {
			w.Errorf("%s\ngave %+v", text, got)
		}
		for step, err := range (crawl.Walk{Fetcher: w.client}).Steps(w.Context(), crawl.NewFrontier(blogURL+soup)) {
			w.must(err)
			_, err = json.Marshal(step.Link)
			w.must(err)
		}
	})
}
