package botpage

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/webbotauth"
)

// A bot is all that the page is made from. Its Policy has the defaults filled in.
type bot struct {
	fetcher.Identity
	fetcher.Policy
	Config
}

func (b bot) describe(contact span) document {
	doc := document{
		Name: b.Name, Purpose: b.Purpose, Operator: b.Operator,
		Figures: []figure{
			{duration(b.Gap), "or more between requests to your site"},
			{duration(b.RobotsTTL), "at most until it sees a new robots.txt"},
			{duration(b.CoolDown), "of silence after " + b.run()},
		},
		Sections: []section{
			{"recognise", "How to recognise it", b.recognise()},
			{"control", "How to block, slow or allow it", b.control()},
			{"reads", "What it reads", b.reads()},
			{"behaviour", "How it behaves", []block{{Facts: b.behaviour()}}},
		},
	}
	for i, own := range b.Sections {
		s := section{ID: "more-" + strconv.Itoa(i+1), Title: own.Title}
		for _, p := range own.Paragraphs {
			s.Blocks = append(s.Blocks, block{Text: plain(p)})
		}
		doc.Sections = append(doc.Sections, s)
	}
	doc.Sections = append(doc.Sections, section{"contact", "Contact", []block{{Text: text{
		{Text: "If " + b.Name + " causes trouble, or does anything that this page does not say, tell us at "}, contact,
		{Text: ". A few lines of your access log help us most."},
	}}}})
	return doc
}

// run is what starts a cool-down.
func (b bot) run() string {
	return count(int64(b.CoolDownAfter), "“too many requests” answer", "“too many requests” answers in a row")
}

func (b bot) recognise() []block {
	blocks := []block{{Text: ours("Its requests carry this `User-Agent`. It never changes its name to get past a block."), Sample: b.UserAgent(b.Policy)}}
	if b.Renders && b.MozillaPrefix {
		blocks = append(blocks, block{Text: ours("Those for a page’s scripts and data carry this one."), Sample: b.UserAgent(fetcher.Policy{})})
	}
	if b.SignatureAgent != "" {
		blocks = append(blocks, block{
			Text: ours("Anyone can copy a name, so each request is also signed (Web Bot Auth, RFC 9421). " +
				"Check its `Signature` header against the keys published here."),
			Sample: strings.TrimSuffix(b.SignatureAgent, "/") + webbotauth.DirectoryPath,
		})
	}
	return blocks
}

func (b bot) control() []block {
	group := "User-agent: " + b.Name + "\n"
	blocks := []block{
		{Text: ours("Add one of these to your `robots.txt`. It takes effect within %s. "+
			"A group that names %s replaces your rules for `*`, so repeat any that should still hold.", duration(b.RobotsTTL), b.Name)},
		{Heading: "Block it", Text: ours("Give a path in place of `/` to close only that part."), Sample: group + "Disallow: /"},
	}
	if delay, ok := b.slowerDelay(); ok {
		pace := delay
		if b.AddCrawlDelay {
			pace += b.Gap
		}
		// Without a rule the group would run on into the next one (RFC 9309 section 2.2.4).
		blocks = append(blocks, block{
			Heading: "Slow it down", Text: ours("This leaves at least %s between requests.", duration(pace)),
			Sample: group + "Crawl-delay: " + strconv.FormatFloat(delay.Seconds(), 'f', -1, 64) + "\nDisallow:",
		})
	}
	blocks = append(blocks, block{
		Heading: "Allow it", Text: ours("If a firewall checks for bots, let %s through there too.", b.Name), Sample: group + "Allow: /",
	})
	if b.ObeyNoIndex {
		blocks = append(blocks, block{
			Heading: "Keep one page out of its index", Text: ours("This one goes in the page itself. Or send `X-Robots-Tag: noindex`."),
			Sample: fmt.Sprintf(`<meta name=%q content="noindex">`, b.Name),
		})
	}
	return blocks
}

// slowerDelay returns a Crawl-delay to suggest, if there is any that would slow the bot down.
func (b bot) slowerDelay() (time.Duration, bool) {
	delay := max(10*time.Second, (2 * b.Gap).Round(time.Second))
	if b.MaxCrawlDelay > 0 {
		delay = min(delay, b.MaxCrawlDelay)
	}
	return delay, b.AddCrawlDelay || delay > b.Gap
}

func (b bot) reads() []block {
	var items []text
	for _, item := range b.Reads {
		items = append(items, plain(item))
	}
	items = append(items, ours("It reads your `robots.txt` first, and requests nothing that the file disallows."))
	if b.Hosts != nil {
		items = append(items, ours("It visits only sites that its operator has chosen.")) // which they are is the operator's business
	}
	if !b.AllowPrivate {
		items = append(items, ours("It connects only to public addresses."))
	}
	items = append(items, ours("It sends only `GET` and `HEAD` requests, and keeps no cookies."))
	if b.Renders {
		items = append(items, ours("It runs JavaScript only for a page that shows no content without it. The scripts and data "+
			"that it then loads fall under the same rules and pace. It sends nothing to known analytics or advertising trackers."))
	}
	if b.ObeyNoIndex {
		items = append(items, ours("It indexes no page marked `noindex`, and none where robots.txt says `search=no`."))
	}
	if b.StopAtPaywall {
		items = append(items, ours("It does not use a page marked `isAccessibleForFree: false`."))
	}
	return []block{{Items: append(items, ours("At a bot check, a CAPTCHA or a login page it stops. It does not try to get past them."))}}
}

func (b bot) behaviour() []fact {
	return []fact{
		{"Pace", ours("One request at a time, and at least %s from the end of one answer to the next request. "+
			"Redirects, retries and robots.txt count too. With or without `www`, a host name is one site.", duration(b.Gap))},
		{"Crawl-delay", ours("%s", b.crawlDelay())},
		{"When you are busy", ours("After a `429` or `503` it waits out your `Retry-After`, or else backs off by itself, for your whole site. %s", b.retries())},
		{"Cool-down", ours("After %s (`429`) it sends your site nothing for %s.", b.run(), duration(b.CoolDown))},
		{"robots.txt", ours("It keeps the file for up to %s. %s", duration(b.RobotsTTL), b.unreachable())},
		{"Caching", ours("%s", b.caching())},
		{"Redirects", ours("%s", b.redirects())},
		{"Limits", ours("It gives up on an answer after %s, or past %s.", duration(b.Timeout), size(b.MaxBytes))},
	}
}

func (b bot) crawlDelay() string {
	s := "It honours your `Crawl-delay`, however long"
	if b.MaxCrawlDelay > 0 {
		s = "It honours your `Crawl-delay` up to " + duration(b.MaxCrawlDelay)
	}
	if b.AddCrawlDelay {
		return s + ", and adds its own " + duration(b.Gap) + " on top."
	}
	return s + ". A shorter one than its own pace does not speed it up."
}

func (b bot) retries() string {
	s := "It does not try that request again."
	if b.Retries > 0 {
		s = "It makes " + count(int64(b.Retries), "more attempt", "more attempts") + " at most."
	}
	if b.MaxWait > 0 {
		s += " It drops a request that would have to wait over " + duration(b.MaxWait) + "."
	}
	return s
}

func (b bot) unreachable() string {
	meanwhile := "it reads nothing"
	if b.AllowUnreachableRobots {
		meanwhile = "it reads pages all the same, under the last rules that it knows, if any"
	}
	return fmt.Sprintf("While the file cannot be loaded (`429`, `5xx` or no answer), %s. It asks for the file again after %s.", meanwhile, duration(b.RobotsRetry))
}

func (b bot) caching() string {
	const shared = "Several requests for one page at once cause one download. "
	switch {
	case b.KeepFor == 0:
		return shared + "It reuses a copy for as long as your cache headers allow."
	case b.Forget:
		return shared + "It reuses the copy for " + duration(b.KeepFor) + ", whatever your cache headers say, and then deletes it."
	}
	return shared + "It reuses the copy for " + duration(b.KeepFor) + ", whatever your cache headers say, and longer if they allow."
}

func (b bot) redirects() string {
	if b.MaxRedirects < 0 {
		return "It follows none for a page."
	}
	s := "It follows " + count(int64(b.MaxRedirects), "redirect", "redirects") + " at most"
	if b.SameSite {
		return s + ", and none to another site."
	}
	return s + ", each under the rules of the site that it leads to."
}
