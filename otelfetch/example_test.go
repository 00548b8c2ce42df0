package otelfetch_test

import (
	"context"
	"fmt"
	"log"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/otelfetch"
)

func Example() {
	spans := tracetest.NewSpanRecorder() // stands in for an exporter

	observer, err := otelfetch.New(otelfetch.Config{
		TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)),
	})
	if err != nil {
		log.Fatal(err)
	}
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"},
		OnEvent:  observer.OnEvent,
		Base:     fetchertest.NewSite().Robots("User-agent: *\nDisallow: /drafts/"),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	_, _ = observer.Fetcher(client).Fetch(context.Background(), fetcher.Request{URL: "https://soup.example/drafts/leek"})
	for _, span := range spans.Ended() {
		fmt.Println(span.Name(), span.Attributes()[1].Value.AsString(), span.Status().Code)
	}
	// Output:
	// GET https://soup.example/robots.txt Unset
	// fetch https://soup.example/drafts/leek Error
}
