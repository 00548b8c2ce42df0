package botpage_test

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/corpus"
)

// frames shows the page at a small phone's width and a desktop's, and writes
// down what it sees. It needs no browser driver, which would end up in users' go.sum.
const frames = `<!doctype html><link rel="icon" href="data:,">
<iframe src="/bot" width="320"></iframe><iframe src="/bot" width="1280"></iframe>
<script>
onload = () => document.title = [...document.querySelectorAll("iframe")].map(f => {
	const page = f.contentDocument.documentElement;
	return [page.scrollWidth <= page.clientWidth ? "fits" : "overflows", getComputedStyle(page.querySelector("section")).display];
}).join(" ");
</script>`

func TestInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		corpus.Missing(t, "chromium on the PATH")
	}
	s := pantry(fetcher.SiteVisit())
	s.Identity.Name = strings.Repeat("Long", 20)
	s.Config.Contact = "https://pantry.example/" + strings.Repeat("long", 50)
	s.Config.SignatureAgent, s.Config.Renders = "https://pantry.example", true
	site := fetchertest.NewSite().Page("/", frames).Handle("/bot", s.page(t))
	server := site.Serve()
	defer server.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, chromium, "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir="+t.TempDir(),
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--dump-dom", server.URL).Output()
	must(t, err)
	// A section is a grid only if the security policy has let the style through.
	if got, want := regexp.MustCompile(`<title>.*</title>`).Find(out), "<title>fits,block fits,grid</title>"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := slices.Compact(site.Log().Paths()); !slices.Equal(got, []string{"/", "/bot"}) {
		t.Errorf("the browser asked for %q", got)
	}
}
