package robots

import (
	"cmp"
	"net/mail"
	"regexp"
	"strings"
	"time"
)

// The dates of unavailable_after are those of ISO 8601, RFC 822 and RFC 850,
// often without their weekday, time or zone. They hold commas and colons, as
// does the list around them, so their end is found by their shape.
var (
	isoDate  = regexp.MustCompile(`(?i)^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? ?(?:([+-]\d\d):?(\d\d)?|Z)?)?`)
	mailDate = regexp.MustCompile(`(?i)^(?:[a-z]{3,9},? +)?(\d\d?)[ -]([a-z]{3})[a-z]*[ -](\d{4}|\d\d)(?:,? +(\d\d:\d\d(?::\d\d)?)(?: +([+-]\d{4}|[a-z]{1,3}t\b|utc\b))?)?`)
)

// cutDate reads the date that s starts with, or returns the zero time. A date without a zone is in UTC.
func cutDate(s string) (date time.Time, rest string) {
	if m := isoDate.FindStringSubmatch(s); m != nil {
		date, _ = time.Parse(time.RFC3339, m[1]+"T"+cmp.Or(m[2], "00:00")+cmp.Or(m[3], ":00")+cmp.Or(m[4], "+00")+":"+cmp.Or(m[5], "00"))
		return date.UTC(), s[len(m[0]):]
	}
	if m := mailDate.FindStringSubmatch(s); m != nil {
		zone := strings.ToUpper(cmp.Or(m[5], "GMT"))
		date, _ = mail.ParseDate(strings.Join([]string{m[1], m[2], m[3], cmp.Or(m[4], "00:00"), cmp.Or(namedZones[zone], zone)}, " "))
		return date.UTC(), s[len(m[0]):]
	}
	// Skip it, lest the "15:" of a time be taken for a bot's name.
	return time.Time{}, s[len(unreadableDate.FindString(s)):]
}

var unreadableDate = regexp.MustCompile(`^[^,;]*(?:,[^,;a-zA-Z]*\d[^,;]*)*`)

// namedZones are those of RFC 822. The time package knows only the machine's own.
var namedZones = map[string]string{
	"EST": "-0500", "EDT": "-0400", "CST": "-0600", "CDT": "-0500",
	"MST": "-0700", "MDT": "-0600", "PST": "-0800", "PDT": "-0700",
}
