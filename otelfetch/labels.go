package otelfetch

import (
	"errors"
	"net"
	"net/http"
	"strconv"

	"go.opentelemetry.io/otel/attribute"

	"github.com/politefetch/politefetch/fetcher"
)

// Keys with a few values, fit for metrics.
const (
	keyMethod    = attribute.Key("http.request.method")
	keyOutcome   = attribute.Key("politefetch.outcome")
	keyAnswer    = attribute.Key("politefetch.answer")
	keyForRobots = attribute.Key("politefetch.for_robots")
	keyCache     = attribute.Key("politefetch.cache")
	keyAllowed   = attribute.Key("politefetch.allowed")
)

// Keys for spans alone.
const (
	keyURL       = attribute.Key("url.full")
	keyStatus    = attribute.Key("http.response.status_code")
	keyErrorType = attribute.Key("error.type")
	keyQueued    = attribute.Key("politefetch.queued_seconds")
	keyLine      = attribute.Key("politefetch.robots.line")
	keyRule      = attribute.Key("politefetch.robots.rule")
)

func method(e fetcher.Event) string {
	if e.Method == http.MethodGet || e.Method == http.MethodHead {
		return e.Method
	}
	return "_OTHER"
}

func outcome(e fetcher.Event) string {
	if failure, ok := errors.AsType[*fetcher.Error](e.Err); ok {
		return string(failure.Kind)
	}
	return "ok"
}

// answer keeps 429 apart from its class, since it says that the pace is too quick.
func answer(e fetcher.Event) string {
	switch cause, isNet := errors.AsType[net.Error](e.Err); {
	case isNet && cause.Timeout():
		return "timeout"
	case e.Status == 0:
		return "error"
	case e.Status == http.StatusTooManyRequests:
		return "429"
	case e.Status < 200 || e.Status > 599:
		return "other"
	}
	return strconv.Itoa(e.Status/100) + "xx"
}
