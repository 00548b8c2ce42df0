package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a func that pastes a link into a service whose internet is site.
func start(t *testing.T, site *fetchertest.Site) func(link, from string) *httptest.ResponseRecorder {
	t.Helper()
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"}, Policy: fetcher.OnDemand(), Base: site,
	})
	must(t, err)
	t.Cleanup(func() { must(t, client.Close()) })
	service, err := newService(client)
	must(t, err)
	return func(link, from string) *httptest.ResponseRecorder {
		req := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(url.Values{"link": {link}}.Encode()))
		req.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Sec-Fetch-Site": {from}}
		answer := httptest.NewRecorder()
		service.ServeHTTP(answer, req)
		return answer
	}
}

func TestR9_ManyVisitorsOneDownload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle("/leek", fetchertest.Recipe("Leek soup", "2 leeks", `salt & "pepper" < 1 tsp`))
		paste := start(t, site)
		var visitors sync.WaitGroup
		for range 20 {
			visitors.Go(func() {
				answer := paste(" soup.example/leek?utm_source=friend ", "same-origin")
				for _, want := range []string{"<h2>Leek soup</h2>", "2 leeks", "salt &amp; &#34;pepper&#34; &lt; 1 tsp", `href="https://soup.example/leek"`} {
					if answer.Code != http.StatusOK || !strings.Contains(answer.Body.String(), want) {
						t.Errorf("status %d; want %s in\n%s", answer.Code, want, answer.Body)
					}
				}
			})
		}
		visitors.Wait()
		if log := site.Log(); !slices.Equal(log.Paths(), []string{"/robots.txt", "/leek"}) {
			t.Errorf("the site saw\n%v", log)
		}
	})
}

func TestR11_EachProblemHasItsAdvice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paste := start(t, fetchertest.NewSite().Robots("User-agent: *\nDisallow: /private").
			Page("/essay", "<h1>On soup</h1>").Handle("/check", fetchertest.BotCheck(403)).Handle("/broken", fetchertest.HangUp()).
			Handle("/busy", fetchertest.Status(429, "Retry-After", "600")))
		for _, c := range []struct {
			link   string
			status int
			advice string
		}{
			{"", 400, "Paste one link"},
			{"soup.example/" + strings.Repeat("a", 1<<20), 400, "Paste one link"},
			{`"><script>`, 422, `value="&#34;&gt;&lt;script&gt;"`},
			{"ftp://soup.example/", 422, "public web page"},
			{"soup.example/private", 422, "by hand"},
			{"soup.example/check", 422, "by hand"},
			{"soup.example/essay", 422, "no list of ingredients"},
			{"soup.example/gone", 502, "error 404"},
			{"soup.example/broken", 502, "could not reach"},
			{"soup.example/busy", 503, "in 10 minutes"},
		} {
			answer := paste(c.link, "same-origin")
			if answer.Code != c.status || !strings.Contains(answer.Body.String(), c.advice) || c.status == 503 && answer.Header().Get("Retry-After") != "600" {
				t.Errorf("%.40s: status %d, want %d and %q in\n%s", c.link, answer.Code, c.status, c.advice, answer.Body)
			}
		}
		if answer := paste("stew.example/essay", "cross-site"); answer.Code != http.StatusForbidden {
			t.Errorf("another site's form got %d", answer.Code)
		}
	})
}

func TestTheProgram(t *testing.T) {
	site := fetchertest.NewSite().Handle("/leek", fetchertest.Recipe("Leek soup")).Serve()
	defer site.Close()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	go func() {
		_ = stdout.CloseWithError(run(ctx, []string{"-allow-private", "-listen", "127.0.0.1:0"}, stdout))
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	must(t, err)
	address = strings.TrimSpace(address)

	read := func(resp *http.Response, err error) string {
		must(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		must(t, err)
		return string(body)
	}
	for want, page := range map[string]string{
		"<form":                    read(http.Get(address)),
		"PolitefetchGroceries/1.0": read(http.Get(address + "/bot")),
		"Leek soup":                read(http.PostForm(address, url.Values{"link": {site.URL + "/leek"}})),
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
	stop()
	_, err = io.ReadAll(printed)
	must(t, err)
}
