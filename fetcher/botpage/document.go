package botpage

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A document is the page's content, from which both HTML and Markdown are written.
type document struct {
	Name, Purpose, Operator string
	Figures                 []figure
	Sections                []section
}

// A figure is one of the few numbers that a hurried reader should see.
type figure struct{ Value, Label string }

type section struct {
	ID, Title string
	Blocks    []block
}

// A block has one of Text, Items and Facts, or a Sample with its Heading and Text.
type block struct {
	Heading string
	Text    text
	Sample  string
	Items   []text
	Facts   []fact
}

type fact struct {
	Topic string
	Text  text
}

type text []span

type span struct {
	Text, Link string
	Code       bool
}

// plain is for the product's words, in which no character means anything.
func plain(s string) text { return text{{Text: s}} }

// ours is for this package's own sentences, in which backticks mark code.
func ours(format string, args ...any) (t text) {
	for i, part := range strings.Split(fmt.Sprintf(format, args...), "`") {
		t = append(t, span{Text: part, Code: i%2 == 1})
	}
	return t
}

// count returns "1 retry" or "2 retries".
func count(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// duration spells d exactly, in the largest unit that does.
func duration(d time.Duration) string {
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{24 * time.Hour, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		if d%unit.length == 0 {
			return count(int64(d/unit.length), unit.name, unit.name+"s")
		}
	}
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " seconds"
}

// size spells n bytes exactly.
func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprint(n>>20, " MiB")
	case n%(1<<10) == 0:
		return fmt.Sprint(n>>10, " KiB")
	}
	return count(n, "byte", "bytes")
}
