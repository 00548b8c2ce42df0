// Package otelfetch turns a fetcher.Client's events into OpenTelemetry spans
// and metrics. It is a module of its own, so that only its users depend on
// OpenTelemetry.
//
// Give [Observer.OnEvent] to fetcher.Config.OnEvent. To have each fetch's
// requests under one span, also call through [Observer.Fetcher] or
// [Observer.Transport]. No trace header is sent: the sites belong to others.
//
// # Spans
//
// A "fetch" span covers one call, waits included. It has an event for each hop's
// robots.txt verdict and cache use. Each request to a site is a client span named
// for its method, which starts at the host's turn. URLs have no query or credentials.
//
// # Metrics
//
//	politefetch.fetch.duration    seconds  method, outcome
//	politefetch.request.duration  seconds  method, answer, for_robots
//	politefetch.queue.duration    seconds  for_robots
//	politefetch.cache.lookups     count    cache
//	politefetch.robots.verdicts   count    allowed
//
// Every label has a small, fixed set of values, whatever is fetched; none is a
// host or URL. The method is http.request.method: GET, HEAD or _OTHER. The
// others have the prefix "politefetch.". An outcome is "ok" or a fetcher.Kind.
// An answer is 2xx, 3xx, 4xx, 429, 5xx, other, timeout or error.
package otelfetch

import (
	"context"
	"errors"
	"fmt"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/politefetch/politefetch/fetcher"
)

const scope = "github.com/politefetch/politefetch/otelfetch"

// Config says where the telemetry goes. A nil provider means the global one.
type Config struct {
	TracerProvider trace.TracerProvider
	MeterProvider  metric.MeterProvider
}

// An Observer records spans and metrics. It is safe for concurrent use, and may serve several clients.
type Observer struct {
	tracer                    trace.Tracer
	fetches, requests, queued metric.Float64Histogram
	lookups, verdicts         metric.Int64Counter
}

// New returns an Observer. It fails only if the MeterProvider refuses an instrument.
func New(cfg Config) (*Observer, error) {
	if cfg.TracerProvider == nil {
		cfg.TracerProvider = otel.GetTracerProvider()
	}
	if cfg.MeterProvider == nil {
		cfg.MeterProvider = otel.GetMeterProvider()
	}
	meter := cfg.MeterProvider.Meter(scope)
	var failures []error
	histogram := func(name, description string) metric.Float64Histogram {
		h, err := meter.Float64Histogram(name, metric.WithDescription(description), metric.WithUnit("s"),
			// From a cache hit to a cool-down.
			metric.WithExplicitBucketBoundaries(.001, .01, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300, 900))
		failures = append(failures, err)
		return h
	}
	counter := func(name, description string) metric.Int64Counter {
		c, err := meter.Int64Counter(name, metric.WithDescription(description), metric.WithUnit("{hop}"))
		failures = append(failures, err)
		return c
	}
	o := &Observer{
		tracer:   cfg.TracerProvider.Tracer(scope),
		fetches:  histogram("politefetch.fetch.duration", "Time of a whole fetch, with its waits, redirects and retries."),
		requests: histogram("politefetch.request.duration", "Time of one request to a site, from its turn to the end of its body."),
		queued:   histogram("politefetch.queue.duration", "Time that a request waited for its host's turn."),
		lookups:  counter("politefetch.cache.lookups", "Hops, by the cache's part in them."),
		verdicts: counter("politefetch.robots.verdicts", "Hops, by the verdict of robots.txt."),
	}
	if err := errors.Join(failures...); err != nil {
		return nil, fmt.Errorf("otelfetch: %w", err)
	}
	return o, nil
}

// OnEvent records one event. It is for fetcher.Config.OnEvent.
func (o *Observer) OnEvent(ctx context.Context, e fetcher.Event) {
	switch e.Type {
	case fetcher.EventRobots:
		o.verdicts.Add(ctx, 1, metric.WithAttributes(keyAllowed.Bool(e.Robots.Allowed)))
		note(ctx, e)
	case fetcher.EventCache:
		o.lookups.Add(ctx, 1, metric.WithAttributes(keyCache.String(e.Cache)))
		note(ctx, e)
	case fetcher.EventRequest:
		forRobots := keyForRobots.Bool(e.ForRobots)
		o.requests.Record(ctx, e.Took.Seconds(), metric.WithAttributes(keyMethod.String(method(e)), keyAnswer.String(answer(e)), forRobots))
		o.queued.Record(ctx, e.Queued.Seconds(), metric.WithAttributes(forRobots))
		o.traceRequest(ctx, e)
	case fetcher.EventFetch:
		o.fetches.Record(ctx, e.Took.Seconds(), metric.WithAttributes(keyMethod.String(method(e)), keyOutcome.String(outcome(e))))
		o.traceFetch(ctx, e)
	}
}
