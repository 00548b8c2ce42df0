package otelfetch_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.opentelemetry.io/otel/attribute"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/otelfetch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type world struct {
	observer *otelfetch.Observer
	client   *fetcher.Client
	spans    *tracetest.SpanRecorder
	reader   *sdkmetric.ManualReader
	start    time.Time
}

func newWorld(t *testing.T, site *fetchertest.Site) world {
	t.Helper()
	w := world{spans: tracetest.NewSpanRecorder(), reader: sdkmetric.NewManualReader(), start: time.Now()}
	var err error
	w.observer, err = otelfetch.New(otelfetch.Config{
		TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(w.spans)),
		MeterProvider:  sdkmetric.NewMeterProvider(sdkmetric.WithReader(w.reader)),
	})
	must(t, err)
	w.client, err = fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		Policy:   fetcher.OnDemand(), OnEvent: w.observer.OnEvent, Base: site,
	})
	must(t, err)
	t.Cleanup(func() { must(t, w.client.Close()) })
	return w
}

// story has a line for each span, in the order in which they ended.
func (w world) story() (lines []string) {
	ended := w.spans.Ended()
	for _, s := range ended {
		attrs := attribute.NewSet(s.Attributes()...)
		link, _ := attrs.Value("url.full")
		line := fmt.Sprint(s.Name(), " ", link.AsString(), " ", s.StartTime().Sub(w.start), "-", s.EndTime().Sub(w.start), " ", s.Status().Code)
		if s.Parent().Equal(ended[len(ended)-1].SpanContext()) {
			line += " child"
		}
		for _, e := range s.Events() {
			line += " " + e.Name
		}
		lines = append(lines, line)
	}
	return lines
}

// series has a line for each metric and set of labels, with its count.
func (w world) series(t *testing.T) (lines []string) {
	t.Helper()
	var all metricdata.ResourceMetrics
	must(t, w.reader.Collect(t.Context(), &all))
	for _, m := range all.ScopeMetrics[0].Metrics {
		add := func(labels attribute.Set, value string) {
			line := m.Name + " " + labels.Encoded(attribute.DefaultEncoder()) + " " + value
			lines = append(lines, strings.NewReplacer("politefetch.", "", "http.request.", "").Replace(line))
		}
		switch data := m.Data.(type) {
		case metricdata.Histogram[float64]:
			for _, p := range data.DataPoints {
				add(p.Attributes, fmt.Sprint(p.Count, " in ", p.Sum))
			}
		case metricdata.Sum[int64]:
			for _, p := range data.DataPoints {
				add(p.Attributes, fmt.Sprint(p.Value))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAFetchWithARedirectAndARetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle("/go", fetchertest.Redirect("/leek?key=secret")).
			Handle("/leek", fetchertest.InTurn(fetchertest.Status(429, "Retry-After", "20"), fetchertest.Slow(time.Second, fetchertest.Recipe("Soup"))))
		w := newWorld(t, site)
		_, err := w.observer.Fetcher(w.client).Fetch(t.Context(), fetcher.Request{URL: "https://soup.example/go"})
		must(t, err)
		wantLines(t, w.story(),
			"GET https://soup.example/robots.txt 0s-0s Unset child",
			"GET https://soup.example/go 2s-2s Unset child",
			"GET https://soup.example/leek 4s-4s Error child",
			"GET https://soup.example/leek 24s-25s Unset child",
			"fetch https://soup.example/leek 0s-25s Unset robots cache robots cache",
		)
		wantLines(t, w.series(t),
			"cache.lookups cache=miss 2",
			"fetch.duration method=GET,outcome=ok 1 in 25",
			"queue.duration for_robots=false 3 in 24",
			"queue.duration for_robots=true 1 in 0",
			"request.duration method=GET,answer=2xx,for_robots=false 1 in 1",
			"request.duration method=GET,answer=3xx,for_robots=false 1 in 0",
			"request.duration method=GET,answer=429,for_robots=false 1 in 0",
			"request.duration method=GET,answer=4xx,for_robots=true 1 in 0",
			"robots.verdicts allowed=true 2",
		)
		if header := site.Log()[1].Header; header.Get("Traceparent") != "" {
			t.Errorf("the site got %v", header)
		}
	})
}

func TestTransportAndTheBareClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle("/*", fetchertest.Slow(time.Hour, fetchertest.Recipe("Soup")))
		const link = "https://me:secret@soup.example/leek?key=secret"
		bare := newWorld(t, site)
		_, _ = bare.client.Get(t.Context(), link)
		wantLines(t, bare.story(),
			"GET https://soup.example/robots.txt 0s-0s Unset", "GET https://soup.example/leek 2s-17s Error", "fetch https://soup.example/leek 0s-17s Error")

		wrapped := newWorld(t, site)
		_, _ = (&http.Client{Transport: wrapped.observer.Transport(wrapped.client)}).Get(link)
		if story := wrapped.story(); len(story) != 3 || !strings.HasSuffix(story[1], "2s-17s Error child") {
			t.Errorf("got %q", story)
		}
		for _, w := range []world{bare, wrapped} {
			if all := fmt.Sprint(tracetest.SpanStubsFromReadOnlySpans(w.spans.Ended())); strings.Contains(all, "secret") {
				t.Errorf("the spans hold a secret: %s", all)
			}
			if want := "request.duration method=GET,answer=timeout,for_robots=false 1 in 15"; !slices.Contains(w.series(t), want) {
				t.Errorf("no %q in %q", want, w.series(t))
			}
		}
	})
}

func TestLabelsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite()
		w := newWorld(t, site)
		for status := 200; status < 1000; status++ {
			link := fmt.Sprintf("https://host-%d.example/%d", status, status)
			site.Handle(fmt.Sprint("/", status), fetchertest.Respond(status, ""))
			_, _ = w.client.Get(t.Context(), link)
			_, _ = w.client.Fetch(t.Context(), fetcher.Request{URL: link, Method: fmt.Sprint("M", status)})
		}
		if series := w.series(t); len(series) > 20 {
			t.Errorf("%d series:\n%s", len(series), strings.Join(series, "\n"))
		}
	})
}
