package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/internal/asset"
	"github.com/politefetch/politefetch/fetcher/internal/shell"
	"github.com/politefetch/politefetch/internal/wall"
)

// Visited is what a [Visit] found.
type Visited struct {
	// URL is where the home page was found, after any redirects, or "" if it was not read.
	URL string
	// Restaurant merges all the pages that were read. It is nil if they describe none.
	Restaurant *restaurant.Restaurant
	// Steps has an entry for each page that the visit chose, home page first:
	// the page, or why it was not read.
	Steps []Step
}

// Problems returns an error for each page that was not read, or was rendered
// only in part. If there is any, the site may say more than v.Restaurant does.
func (v Visited) Problems() (problems []error) {
	for _, step := range v.Steps {
		if step.Err != nil {
			problems = append(problems, step.Err)
		} else if step.Page.Incomplete != nil {
			problems = append(problems, fmt.Errorf("%s was rendered only in part: %w", step.Page.URL, step.Page.Incomplete))
		}
	}
	return problems
}

// Visit reads a restaurant's own site: the home page and, where they are linked,
// the contact page, the locations page and up to three pages of single
// locations. It ends at a bot check. Give it a Fetcher with the policy
// [fetcher.SiteVisit], wrapped by package render if JavaScript may run.
// Strategies of your own are as for [restaurant.ExtractWith].
//
// An inner page that fails costs only what it would have said: see
// [Visited.Problems]. The error is the home page's, or that of ctx ending, or
// it matches [extract.ErrNoData] and says if JavaScript might help. Where no
// restaurant was found and a page is only unavailable for now, the error is that
// page's, since a later visit may find one.
// With any error, the result still holds what was read.
func Visit(ctx context.Context, f fetcher.Fetcher, home string, own ...extract.Strategy[*restaurant.Restaurant]) (Visited, error) {
	v := Visited{Steps: visitPages(ctx, f, home)}
	if first := v.Steps[0]; first.Err != nil {
		return v, first.Err
	}
	v.URL = v.Steps[0].Page.URL

	var docs []*extract.Document
	var later error
	for _, step := range v.Steps {
		if step.Err == nil {
			docs = append(docs, step.Page.Document())
		}
		later = cmp.Or(later, passingFailure(step))
	}
	var err error
	v.Restaurant, err = restaurant.ExtractWith(own, docs...)
	if later != nil && (ctx.Err() != nil || errors.Is(err, extract.ErrNoData)) {
		err = later
	} else if errors.Is(err, extract.ErrNoData) && slices.ContainsFunc(v.Steps, unrendered) {
		err = fmt.Errorf("%w, which may need JavaScript to show its content", err)
	}
	return v, err
}

// unrendered reports whether a step gave only the shell of an app.
func unrendered(step Step) bool {
	return step.Err == nil && !step.Page.Rendered && shell.Is(step.Page.Document())
}

// passingFailure returns why a page, or a script or data from its own site, is only unavailable for now.
func passingFailure(step Step) error {
	if step.Err != nil {
		if asFailure(step.Err).Temporary() {
			return step.Err
		}
	} else if part, ok := errors.AsType[*fetcher.Error](step.Page.Incomplete); ok && part.Temporary() && siteOf(part.URL) == siteOf(step.Page.URL) {
		return part
	}
	return nil
}

// visitPages returns a step for the home page and for each page chosen from there.
func visitPages(ctx context.Context, f fetcher.Fetcher, home string) (steps []Step) {
	var (
		plan    restaurant.Plan
		waiting []Step
		read    []*extract.Document
		chosen  []key
	)
	walk := Walk{Fetcher: f, MaxPages: restaurant.MaxPages, MaxDepth: restaurant.MaxPages, Follow: func(from Step) (links []Link) {
		var next []string
		read = append(read, from.Page.Document())
		if doc := from.Page.Document(); from.Depth == 0 && forwardsTo(doc) != "" {
			next = []string{forwardsTo(doc)}
		} else {
			next = plan.Next(doc)
		}
		for _, link := range next {
			links, chosen = append(links, Link{URL: link}), append(chosen, linkKey(link))
			waiting = append(waiting, Step{URL: link, Depth: from.Depth + 1})
		}
		return links
	}}
	walk.Request.Allow = func(u *url.URL) bool { // a page may redirect to what the plan would not choose
		return !asset.Named(u) && (len(read) == 0 || slices.Contains(chosen, pageKey(u)) || !wall.LoginURL(u) && !onlyRecorded(u, read))
	}
	frontier := NewFrontier(home)
	for step, err := range walk.Steps(ctx, frontier) {
		steps = append(steps, step)
		waiting = slices.DeleteFunc(waiting, func(w Step) bool { return w.URL == step.URL })
		if step.Depth == 0 && err != nil || errors.Is(err, fetcher.ErrChallenge) {
			break
		}
	}
	if len(steps) == 0 {
		return []Step{{URL: home, Err: &fetcher.Error{Kind: fetcher.ErrRefused, URL: home, Err: errors.New("the link is empty")}}}
	}
	// Unless a failure ended the walk, what still waits only led to a page that was read.
	if last := steps[len(steps)-1].Err; errors.Is(last, fetcher.ErrChallenge) || last != nil && frontier.Err() != nil {
		cause := asFailure(last)
		for _, step := range waiting {
			step.Err = &fetcher.Error{Kind: cause.Kind, URL: step.URL, RetryAt: cause.RetryAt, Err: fmt.Errorf("not asked for, after %w", last)}
			steps = append(steps, step)
		}
	}
	return steps
}

// onlyRecorded reports whether the pages link to u for ordering or reservations.
func onlyRecorded(u *url.URL, pages []*extract.Document) bool {
	r, err := restaurant.ExtractWith(nil, pages...)
	return err == nil && slices.ContainsFunc(slices.Concat(r.Links.Ordering, r.Links.Reservations), func(link string) bool {
		return linkKey(link) == pageKey(u)
	})
}

var metaRefresh = regexp.MustCompile(`(?i)^\s*\d+[\s;,]+(?:url\s*=\s*)?['"]?([^'"]+)`)

// forwardsTo returns the real home page, if doc is only a splash page that leads there by a meta refresh.
func forwardsTo(doc *extract.Document) string {
	const splashWords = 40
	match := metaRefresh.FindStringSubmatch(doc.Meta("refresh"))
	if match == nil || !wall.FewerWords(doc.HTML(), splashWords) {
		return ""
	}
	link := doc.Resolve(match[1])
	if u := webURL(link); u == nil || asset.Named(u) || wall.LoginURL(u) || siteOf(link) != siteOf(doc.URL()) || pageKey(u) == linkKey(doc.URL()) {
		return ""
	}
	return link
}
