package cache_test

// A runner for the test definitions of github.com/http-tests/cache-tests.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/corpus"
)

// The tests that fail by design. Any other failure, or a pass of one of these, fails the run.
var knownFailures = map[string]string{
	"headers-store-Set-Cookie":   "Set-Cookie is never stored",
	"other-cookie":               "a request with a cookie passes through",
	"method-POST":                "the answer to a POST is not stored",
	"vary-normalise-lang-select": "the cache does not negotiate for the origin",
}

func TestCacheTestsSuite(t *testing.T) {
	cases := loadCases(t)
	failures := map[string]error{}
	for id, c := range cases {
		synctest.Test(t, func(t *testing.T) { failures[id] = c.run(t) })
	}
	var failure func(id string) error
	failure = func(id string) error {
		if cases[id] == nil {
			return errors.New("not run")
		}
		for _, other := range cases[id].DependsOn {
			if err := failure(other); err != nil {
				return fmt.Errorf("depends on %s: %w", other, err)
			}
		}
		return failures[id]
	}

	passed, total := map[string]int{}, map[string]int{}
	for id, c := range cases {
		kind, err := cmp.Or(c.Kind, "required"), failure(id)
		total[kind]++
		if err == nil {
			passed[kind]++
		}
		if _, known := knownFailures[id]; kind != "check" && known != (err != nil) {
			t.Errorf("%s (%s): failure %v; listed as a known failure: %t", id, kind, err, known)
		}
	}
	t.Logf("passed %v of %v", passed, total)
	if total["required"] != 134 || total["optimal"] != 68 || passed["required"] < 128 || passed["optimal"] < 53 {
		t.Error("want at least 128 of 134 required and 53 of 68 optimal")
	}
}

type suiteCase struct {
	ID, Kind    string
	DependsOn   []string `json:"depends_on"`
	CDNOnly     bool     `json:"cdn_only"`
	BrowserSkip bool     `json:"browser_skip"`
	Requests    []step
}

type step struct {
	Cache          string
	Filename       string
	Method         string  `json:"request_method"`
	RequestHeaders []field `json:"request_headers"`
	RequestBody    string  `json:"request_body"`
	Query          string  `json:"query_arg"`
	PauseAfter     bool    `json:"pause_after"`

	Disconnect     bool
	Status         field   `json:"response_status"`
	Headers        []field `json:"response_headers"`
	Body           *string `json:"response_body"`
	MagicLocations bool    `json:"magic_locations"`
	Pause          int     `json:"response_pause"`

	WantType           string          `json:"expected_type"`
	WantStatus         json.RawMessage `json:"expected_status"`
	WantHeaders        []field         `json:"expected_response_headers"`
	WantMissing        []field         `json:"expected_response_headers_missing"`
	WantRequestHeaders []field         `json:"expected_request_headers"`
	WantMethod         string          `json:"expected_method"`
	WantText           json.RawMessage `json:"expected_response_text"`
	CheckBody          *bool           `json:"check_body"`
}

// A field is a list of strings, numbers and booleans, or one string, as raw JSON.
type field []json.RawMessage

func (f *field) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		*f = field{slices.Clone(data)}
		return nil
	}
	return json.Unmarshal(data, (*[]json.RawMessage)(f))
}

func (f field) text(i int) (s string) {
	if json.Unmarshal(f[i], &s) != nil {
		return string(f[i])
	}
	return s
}

// value returns the second item. In a date header a number counts seconds from now.
func (f field) value(now time.Time) string {
	n, err := strconv.Atoi(string(f[1]))
	if err == nil && slices.Contains([]string{"date", "expires", "last-modified", "if-modified-since"}, strings.ToLower(f.text(0))) {
		return now.Add(time.Duration(n) * time.Second).UTC().Format(http.TimeFormat)
	}
	return f.text(1)
}

func loadCases(t *testing.T) map[string]*suiteCase {
	data, err := os.ReadFile(corpus.Path(t, "http-cache", "tests.json"))
	if err != nil {
		t.Fatal(err)
	}
	var suites []struct {
		ID    string
		Tests []*suiteCase
	}
	if err := json.Unmarshal(data, &suites); err != nil {
		t.Fatal(err)
	}
	cases := map[string]*suiteCase{}
	for _, s := range suites {
		for _, c := range s.Tests {
			forBrowsers := slices.ContainsFunc(c.Requests, func(s step) bool { return s.Cache != "" })
			if s.ID != "partial" && s.ID != "interim" && !c.CDNOnly && !c.BrowserSkip && !forBrowsers {
				cases[c.ID] = c
			}
		}
	}
	return cases
}

const suiteBody = "0123456789abcdefghijklmnopqrstuvwxyz"

// suiteOrigin plays the server's part in one case.
type suiteOrigin struct {
	steps []step

	mu    sync.Mutex
	count int
	seen  map[int]*http.Request
	sent  map[int]http.Header // those that the client must see
	last  http.Header
}

func (o *suiteOrigin) RoundTrip(req *http.Request) (*http.Response, error) {
	n, _ := strconv.Atoi(req.Header.Get("Req-Num"))
	s := o.steps[n-1]
	time.Sleep(time.Duration(s.Pause) * time.Second)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.count++
	o.seen[n] = req
	if s.Disconnect {
		return nil, io.ErrUnexpectedEOF
	}

	now, status := time.Now(), s.status()
	if strings.HasSuffix(s.WantType, "validated") {
		status = 999
		for ask, validator := range map[string]string{"If-None-Match": "Etag", "If-Modified-Since": "Last-Modified"} {
			if v := req.Header.Get(ask); v != "" && v == o.last.Get(validator) {
				status = http.StatusNotModified
			}
		}
	}
	h, checked := http.Header{}, http.Header{}
	for _, f := range s.Headers {
		name, v := http.CanonicalHeaderKey(f.text(0)), f.value(now)
		if s.MagicLocations && strings.HasSuffix(name, "Location") {
			v = strings.TrimSuffix(req.URL.Path+"/"+v, "/")
		}
		h.Add(name, v)
		if name != "Date" && (len(f) < 3 || f.text(2) != "false") {
			checked.Add(name, v)
		}
	}
	h.Set("Server-Request-Count", strconv.Itoa(o.count))
	h.Set("Server-Now", strconv.FormatInt(now.Unix(), 10))
	h.Set("Client-Request-Count", strconv.Itoa(n))
	h.Set("Date", cmp.Or(h.Get("Date"), now.UTC().Format(http.TimeFormat)))
	h.Set("Content-Type", cmp.Or(h.Get("Content-Type"), "text/plain"))
	o.sent[n], o.last = checked, h.Clone()
	return &http.Response{StatusCode: status, Header: h, Body: io.NopCloser(strings.NewReader(s.body(status)))}, nil
}

func (s step) status() int {
	if s.Status == nil {
		return http.StatusOK
	}
	n, _ := strconv.Atoi(s.Status.text(0))
	return n
}

func (s step) body(status int) string {
	switch {
	case status == http.StatusNoContent || status == http.StatusNotModified || s.Method == http.MethodHead:
		return ""
	case s.Body != nil:
		return *s.Body
	}
	return suiteBody
}

func (c *suiteCase) run(t *testing.T) error {
	origin := &suiteOrigin{steps: c.Requests, seen: map[int]*http.Request{}, sent: map[int]http.Header{}}
	rt := newTransport(t, origin, cache.Config{})
	for i, s := range c.Requests {
		target := strings.TrimSuffix("https://suite.example/test/"+s.Filename, "/")
		if s.Query != "" {
			target += "?" + s.Query
		}
		req := request(t.Context(), cmp.Or(s.Method, http.MethodGet), target, "Req-Num", strconv.Itoa(i+1))
		if s.RequestBody != "" {
			req.Body = io.NopCloser(strings.NewReader(s.RequestBody))
		}
		for _, f := range s.RequestHeaders {
			req.Header.Add(f.text(0), f.value(time.Now()))
		}
		got := send(rt, req)
		synctest.Wait() // for a revalidation in the background
		if err := s.check(i+1, got, origin); err != nil {
			return fmt.Errorf("request %d: %w", i+1, err)
		}
		if s.PauseAfter {
			time.Sleep(3 * time.Second)
		}
	}
	return nil
}

func (s step) check(n int, got result, o *suiteOrigin) error {
	anyStatus := string(s.WantStatus) == "null"
	if got.err != nil {
		if s.Disconnect && anyStatus {
			return nil
		}
		return got.err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	count, _ := strconv.Atoi(got.header.Get("Server-Request-Count"))
	seen := cmp.Or(o.seen[n], &http.Request{})
	switch {
	case s.WantType == "cached" && count >= n,
		s.WantType == "not_cached" && count != n,
		s.WantType == "etag_validated" && seen.Header.Get("If-None-Match") == "",
		s.WantType == "lm_validated" && seen.Header.Get("If-Modified-Since") == "":
		return errors.New("not " + s.WantType)
	case !anyStatus && strconv.Itoa(got.status) != cmp.Or(string(s.WantStatus), strconv.Itoa(s.status())):
		return fmt.Errorf("status %d", got.status)
	case s.WantMethod != "" && seen.Method != s.WantMethod:
		return fmt.Errorf("the origin saw the method %q", seen.Method)
	}
	for _, f := range s.WantRequestHeaders {
		if !f.holds(seen.Header) {
			return fmt.Errorf("the origin saw %v, want %s", seen.Header, f)
		}
	}
	for _, f := range s.WantHeaders {
		if !f.holds(got.header) {
			return fmt.Errorf("header %v, want %s", got.header, f)
		}
	}
	for _, f := range s.WantMissing {
		if lines := got.header.Values(f.text(0)); lines != nil && (len(f) == 1 || strings.Contains(strings.Join(lines, ", "), f.text(1))) {
			return fmt.Errorf("header has %s", f)
		}
	}
	for name, lines := range o.sent[n] {
		if !slices.Equal(got.header[name], lines) {
			return fmt.Errorf("%s is %q, the origin sent %q", name, got.header[name], lines)
		}
	}
	if s.CheckBody != nil && !*s.CheckBody || string(s.WantText) == "null" {
		return nil
	}
	want := s.body(got.status)
	if s.WantText != nil {
		want = field{s.WantText}.text(0)
	}
	if got.body != want {
		return fmt.Errorf("body %q, want %q", got.body, want)
	}
	return nil
}

// holds reports whether h meets the expectation f.
func (f field) holds(h http.Header) bool {
	lines := h.Values(f.text(0))
	got := strings.Join(lines, ", ")
	switch {
	case lines == nil || len(f) == 1:
		return lines != nil
	case len(f) == 2:
		now, _ := strconv.ParseInt(h.Get("Server-Now"), 10, 64)
		return got == f.value(time.Unix(now, 0))
	case f.text(1) == "=":
		return got == h.Get(f.text(2))
	}
	n, err := strconv.Atoi(got)
	limit, _ := strconv.Atoi(f.text(2))
	return err == nil && n > limit
}
