package otelfetch

import (
	"context"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/politefetch/politefetch/fetcher"
)

const fetchSpan = "fetch"

// Fetcher returns client as a Fetcher that opens a span for each fetch, with
// its requests as children. The client must have o.OnEvent as its hook. Give
// the result to whatever wraps or drives a Fetcher, such as render and crawl.
//
// A fetch that goes to the client directly gets its span when it ends, beside
// those of its requests and without events.
func (o *Observer) Fetcher(client *fetcher.Client) fetcher.Fetcher { return traced{o, client} }

// Transport is to client.Transport() what [Observer.Fetcher] is to client.
func (o *Observer) Transport(client *fetcher.Client) http.RoundTripper { return traced{o, client} }

type traced struct {
	*Observer
	client *fetcher.Client
}

func (t traced) Fetch(ctx context.Context, req fetcher.Request) (*fetcher.Page, error) {
	ctx, span := t.open(ctx)
	defer span.End()
	return t.client.Fetch(ctx, req)
}

func (t traced) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, span := t.open(req.Context())
	defer span.End()
	resp, err := t.client.Transport().RoundTrip(req.WithContext(ctx))
	if err == nil {
		resp.Request = req // a request that is made from it must not inherit a span that has ended
	}
	return resp, err
}

// openKey holds the fetch's own span, which the current one is not unless we opened it.
type openKey struct{}

func (o *Observer) open(ctx context.Context) (context.Context, trace.Span) {
	ctx, span := o.tracer.Start(ctx, fetchSpan)
	return context.WithValue(ctx, openKey{}, span), span
}

// note adds a hop's verdict or cache use to the fetch's span, if that is open.
func note(ctx context.Context, e fetcher.Event) {
	if span, ok := ctx.Value(openKey{}).(trace.Span); ok && span.IsRecording() {
		span.AddEvent(string(e.Type), trace.WithAttributes(attributes(e)...))
	}
}

func (o *Observer) traceFetch(ctx context.Context, e fetcher.Event) {
	span, open := ctx.Value(openKey{}).(trace.Span)
	if !open {
		_, span = o.tracer.Start(ctx, fetchSpan, trace.WithTimestamp(time.Now().Add(-e.Took)))
		defer span.End()
	}
	if !span.IsRecording() {
		return
	}
	span.SetAttributes(append(attributes(e), keyOutcome.String(outcome(e)))...)
	if e.Err != nil {
		span.SetAttributes(keyErrorType.String(outcome(e)))
		span.SetStatus(codes.Error, e.Err.Error()) // a fetcher.Error holds no query or credential
	}
}

func (o *Observer) traceRequest(ctx context.Context, e fetcher.Event) {
	_, span := o.tracer.Start(ctx, method(e), trace.WithSpanKind(trace.SpanKindClient), trace.WithTimestamp(time.Now().Add(-e.Took)))
	defer span.End()
	if !span.IsRecording() {
		return
	}
	span.SetAttributes(append(attributes(e), keyForRobots.Bool(e.ForRobots))...)
	noFile := e.ForRobots && answer(e) == "4xx" // a site need not have a robots.txt
	if e.Err != nil || e.Status >= http.StatusBadRequest && !noFile {
		span.SetAttributes(keyErrorType.String(answer(e)))
		span.SetStatus(codes.Error, "") // the network's message may quote a whole URL
	}
}

// attributes returns what e has to say.
func attributes(e fetcher.Event) []attribute.KeyValue {
	attrs := append(make([]attribute.KeyValue, 0, 9), keyMethod.String(method(e)), keyURL.String(e.URL))
	if e.Status != 0 {
		attrs = append(attrs, keyStatus.Int(e.Status))
	}
	if e.Queued != 0 {
		attrs = append(attrs, keyQueued.Float64(e.Queued.Seconds()))
	}
	if e.Cache != "" {
		attrs = append(attrs, keyCache.String(e.Cache))
	}
	if v := e.Robots; v.Text != "" {
		attrs = append(attrs, keyAllowed.Bool(v.Allowed), keyLine.Int(v.Line), keyRule.String(v.Text))
	}
	return attrs
}
