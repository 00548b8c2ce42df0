package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
)

// Discover follows links from each seed to a depth of three, within the seed's
// site, which must be among Hosts. Likely recipes go first, and traps are not
// walked: see [recipe.ScoreLink]. Seeds of one site share its batch, in which no
// page is read twice: a seed that arrives after the site's walk has ended leads
// only to pages that the walk did not read.
//
// It yields each recipe once, however many URLs it has, and each page that
// failed, with its error; a seed is one with Depth 0. Pages without a recipe
// yield nothing. If a site's walk is cut short, its last result is [Stopped],
// with an error that matches [ErrCapped] or [ErrGaveUp].
func (ix Index) Discover(ctx context.Context, seeds iter.Seq[string]) iter.Seq2[Result, error] {
	return ix.eachSite(ctx, seeds, func(ctx context.Context, ln *lane[string], f *Frontier) {
		var given []string
		var req fetcher.Request
		admit := func() {
			for _, seed := range ln.take(func(string) bool { return true }) {
				allowed, err := ix.enabled(seed)
				if err != nil {
					ln.emit(ix.failed(Entry{URL: seed}, err))
					continue
				}
				req, given = allowed, append(given, seed)
				f.addSeed(seed)
			}
		}
		if admit(); len(given) == 0 {
			return
		}
		for step, err := range ix.walk(req, ix.follow).Steps(ctx, f) {
			ix.report(f, step, err, ln.emit)
			if i := slices.Index(given, step.URL); i >= 0 {
				given = slices.Delete(given, i, i+1)
			}
			admit()
		}
		for _, seed := range given {
			switch n := f.nodes[linkKey(seed)]; {
			case n != nil && n.Read:
			case n != nil && n.failure != nil: // it was tried as a link, or in another spelling
				ln.emit(ix.failed(Entry{URL: seed}, n.failure))
			default:
				ln.emit(ix.failed(Entry{URL: seed}, unread(seed, cmp.Or(f.Err(), ErrCapped))))
			}
		}
		reportEnd(f, ln.site, ln.emit)
	})
}

// Continue is [Index.Discover] for one site, in a form that can be paused: leave
// the loop, save f, and call Continue again, for as long as [Frontier.Left] is
// not zero. The caps hold for all the calls together. Start with [NewFrontier].
func (ix Index) Continue(ctx context.Context, f *Frontier) iter.Seq2[Result, error] {
	if ix.Fetcher == nil {
		return unfit(errNoFetcher)
	}
	return func(yield func(Result, error) bool) {
		if f.Left() == 0 {
			return
		}
		link := slices.Concat(f.Later, f.Queue)[0].URL
		req, err := ix.enabled(link)
		if err != nil {
			f.end(nil)
			yield(ix.failed(Entry{URL: link}, err))
			return
		}
		for step, err := range ix.walk(req, ix.follow).Steps(ctx, f) {
			if !ix.report(f, step, err, yield) {
				return
			}
		}
		reportEnd(f, siteOf(link), yield)
	}
}

// eachSite gives each site's lane one frontier for the whole run, so that the
// caps hold however the site's links arrive.
func (ix Index) eachSite(ctx context.Context, links iter.Seq[string], work func(context.Context, *lane[string], *Frontier)) iter.Seq2[Result, error] {
	if ix.Fetcher == nil {
		return unfit(errNoFetcher)
	}
	return func(yield func(Result, error) bool) {
		var frontiers sync.Map
		bySite(ctx, positiveOr(ix.MaxSites, defaultMaxSites), links, func(link string) string { return link },
			func(ctx context.Context, ln *lane[string]) {
				stored, _ := frontiers.LoadOrStore(ln.site, new(Frontier))
				f := stored.(*Frontier)
				work(ctx, ln, f)
				if f.end(nil); f.Added+f.Pages == 0 {
					frontiers.Delete(ln.site)
				}
			}, yield)
	}
}

func (ix Index) walk(req fetcher.Request, follow func(Step) []Link) Walk {
	return Walk{Fetcher: ix.Fetcher, Request: req, Follow: follow, MaxPages: ix.MaxPages, MaxQueue: ix.MaxQueue, countRedirects: true}
}

// follow ranks the links of a page that permits it.
func (ix Index) follow(step Step) (links []Link) {
	if !mayFollow(step.Page) || step.Page.Document().Paywalled() {
		return nil
	}
	home := siteOf(step.Page.URL)
	for _, a := range step.Page.Document().Links() {
		u := webURL(a.URL)
		if u == nil || site.Key(u) != home || !leadsToPage(a) {
			continue
		}
		link := Link{URL: u.String(), Rank: recipe.ScoreLink(u, a.Text)}
		if link.Rank == 0 {
			continue
		}
		if ix.Known != nil && ix.Known(link.URL) {
			link.Rank = 0 // still read if the batch has room: it may link to a new recipe
		}
		links = append(links, link)
	}
	return links
}

// leadsToPage reports whether a link is one that a reader could follow to a page, and a bot may.
func leadsToPage(a extract.Link) bool {
	for e := a.Element; e != nil; e = e.Parent {
		if e.Tag == "template" && !e.HasAttr("shadowrootmode") {
			return false // a script has yet to fill it in
		}
	}
	for rel := range strings.FieldsFuncSeq(a.Rel, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if rel == "nofollow" || rel == "ugc" || rel == "sponsored" { // the last two are kinds of nofollow
			return false
		}
	}
	return !a.Element.HasAttr("download")
}

func mayFollow(page *fetcher.Page) bool {
	permits := page.Permits()
	return !permits.NoFollow && !permits.NoSearch
}

// report yields what a step is worth to discovery. It returns false if yield did.
func (ix Index) report(f *Frontier, step Step, err error, yield func(Result, error) bool) bool {
	r, err := ix.read(Entry{URL: step.URL}, step.Page, err)
	r.Depth = step.Depth
	switch {
	case errors.Is(err, extract.ErrNoData):
		// That is news only of a page so large that its links are not read either: the error then wraps the limit.
		if errors.Unwrap(err) == nil || len(step.Page.Document().Links()) > 0 {
			return true
		}
		err = fmt.Errorf("%s: %w", weburl.Redact(webURL(step.Page.URL)), err)
	case r.State == Gone && step.Page != nil && mayFollow(step.Page):
		// Lists are often marked "noindex, follow". That is no failure.
		if _, noRecipe := recipe.Extract(step.Page.Document(), ix.Strategies...); noRecipe != nil {
			return true
		}
	case err == nil && !f.isNew(r):
		return true
	}
	return yield(r, err)
}

// isNew reports whether r's recipe has not been reported yet, and notes that now it is.
func (f *Frontier) isNew(r Result) bool {
	title, text, own := keyOf(strings.ToLower(r.Recipe.Title)), keyOf(r.text()), linkKey(r.FinalURL)
	// An address alone is no name, since some sites give all their pages one canonical link.
	names := []key{keyOf(r.Digest()), own ^ title, own ^ text}
	if canonical := webURL(r.Recipe.CanonicalURL); canonical != nil {
		k := pageKey(canonical)
		if names = append(names, k^title); recipe.ScoreLink(canonical, "") >= recipe.LikelyLink {
			names = append(names, k^text)
			if n := f.nodes[k]; n != nil {
				n.Last = true // likely the same recipe, but only reading it can tell
			}
		}
	}
	if f.Recipes == nil {
		f.Recipes = map[key]bool{}
	}
	seen := false
	for _, name := range names {
		seen = seen || f.Recipes[name]
	}
	for _, name := range names {
		f.Recipes[name] = true
	}
	return !seen
}

func reportEnd(f *Frontier, home string, yield func(Result, error) bool) {
	if f.Err() != nil {
		yield(Result{State: Stopped}, fmt.Errorf("%s: %w", home, f.Err()))
	}
}

// unread is the error for a seed whose turn never came.
func unread(seed string, why error) error {
	e := &fetcher.Error{Kind: fetcher.ErrRefused, URL: seed, Err: fmt.Errorf("not read: %w", why)}
	if cause, ok := errors.AsType[*fetcher.Error](why); ok {
		e.Kind, e.Status, e.RetryAt = cause.Kind, cause.Status, cause.RetryAt
	}
	return e
}
