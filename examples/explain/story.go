package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/robots"
)

// A story prints one fetch as it happens.
type story struct {
	out   io.Writer
	began time.Time
}

func newStory(out io.Writer) *story { return &story{out: out, began: time.Now()} }

// say prints a line. What a site wrote cannot send control codes to the terminal.
func (s *story) say(format string, args ...any) {
	fmt.Fprintln(s.out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

var cacheParts = map[string]string{
	"hit":         "is in the cache, so nothing is sent",
	"revalidated": "has not changed, so the cache's copy is used",
}

func (s *story) event(_ context.Context, e fetcher.Event) {
	var text string
	switch e.Type {
	case fetcher.EventRobots:
		verdict, why := "forbids", e.Robots.Text
		if e.Robots.Allowed {
			verdict = "allows"
		}
		if e.Robots.Line > 0 {
			why = fmt.Sprintf("line %d, %q", e.Robots.Line, why)
		}
		text = fmt.Sprintf("robots.txt %s %s: %s", verdict, e.URL, why)
	case fetcher.EventRequest:
		answer := fmt.Sprint(e.Status)
		if e.Err != nil {
			answer = e.Err.Error()
		}
		text = fmt.Sprintf("%s %s: %s (took %v", e.Method, e.URL, answer, e.Took.Round(time.Millisecond))
		if waited := e.Queued.Round(100 * time.Millisecond); waited > 0 {
			text += fmt.Sprintf(", after waiting %v for the site's turn", waited)
		}
		text += ")"
	case fetcher.EventCache:
		if part := cacheParts[e.Cache]; part != "" {
			text = e.URL + " " + part
		}
	}
	if text != "" {
		s.say("%6.1fs  %s", time.Since(s.began).Seconds(), text)
	}
}

// end prints the outcome, and returns the URL of the last hop, if there was one.
func (s *story) end(page *fetcher.Page, err error) (last string) {
	if failure, ok := errors.AsType[*fetcher.Error](err); ok {
		s.say("\nNot read (%s): %v", string(failure.Kind), err)
		switch {
		case errors.Is(err, fetcher.ErrBlocked):
			s.say("The site does not let this bot in. A person may still get the page in a browser.")
		case failure.Temporary():
			s.say("This may pass: try again later.")
		}
		if len(failure.Hops) == 0 {
			return ""
		}
		return failure.URL
	}
	s.say("\nRead %s: status %d, %d bytes of %s", page.URL, page.Status, len(page.Body), page.Header.Get("Content-Type"))
	if limits := restrictions(page.Permits()); len(limits) > 0 {
		s.say("The site asks for %s.", strings.Join(limits, ", "))
	}
	return page.URL
}

func restrictions(p robots.Permits) (limits []string) {
	for _, r := range []struct {
		holds bool
		text  string
	}{
		{!p.Indexable(), "no indexing"},
		{p.NoFollow, "no following of links"},
		{p.NoSnippet, "no snippet"},
		{p.MaxSnippet > 0, fmt.Sprintf("snippets of %d characters at most", p.MaxSnippet)},
		{p.NoImageIndex, "no indexing of images"},
		{p.NoArchive, "no showing of stored copies"},
		{p.NoAIInput, "no use as AI input"},
		{p.NoAITrain, "no AI training"},
	} {
		if r.holds {
			limits = append(limits, r.text)
		}
	}
	return limits
}

func (s *story) host(h hostlimit.Status) {
	if h.Setting.Off {
		s.say("%s is switched off.", h.Host)
		return
	}
	s.say("%s gets one request in %v; its next turn is in %v.", h.Host, h.Gap, max(time.Until(h.NextTurn), 0).Round(time.Second))
}
