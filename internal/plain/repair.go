package plain

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var leftoverEscape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|[nrt/"'])`)

// unescapeAgain decodes the JSON escapes left in a string that was escaped twice.
func unescapeAgain(s string) string {
	return leftoverEscape.ReplaceAllStringFunc(s, func(escape string) string {
		if decoded, err := strconv.Unquote(`"` + escape + `"`); err == nil {
			return decoded
		}
		if len(escape) > 2 {
			return "" // half of a surrogate pair
		}
		return escape[1:]
	})
}

var markdown = regexp.MustCompile(`(^|[ (])\*\*([^* ](?:[^*]*[^* ])?)\*\*|\[([^\[\]]+)\]\((?:https?:/)?/[^ ()]*\)`)

// WithoutMarkdown drops the marks of bold type, and the addresses of links, that a line was written with.
func WithoutMarkdown(line string) string {
	if len(line) > 4<<10 || !strings.Contains(line, "**") && !strings.Contains(line, "](") {
		return line
	}
	return Squeeze(markdown.ReplaceAllString(line, "$1$2$3"))
}

// repairUTF8 undoes a publisher's reading of UTF-8 as Windows-1252, which
// turns "½" into "Â½". Text that does not wholly fit that pattern is kept.
func repairUTF8(s string) string {
	if !strings.Contains(s, "Ã") && !strings.Contains(s, "Â") && !strings.Contains(s, "â€") {
		return s
	}
	raw := make([]byte, 0, len(s))
	for _, r := range s {
		c, ok := charmap.Windows1252.EncodeRune(r)
		if !ok && r > 0xff {
			return s
		} else if !ok {
			c = byte(r)
		}
		raw = append(raw, c)
	}
	if !utf8.Valid(raw) {
		return s
	}
	return string(raw)
}
