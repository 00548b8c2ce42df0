package cli

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func TestListReadsAsPeopleSaveIt(t *testing.T) {
	want := []string{"soup.example/crème", "tart.example/plum"}
	clean := strings.Join(want, "\n") + "\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, list := range map[string]string{
		"clean":          clean,
		"BOM":            "\ufeff" + clean,
		"UTF-16":         wide,
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"blank lines":    "\n \n" + strings.ReplaceAll(clean, "\n", " \t\n\n\u00a0"),
		"no final break": strings.TrimSpace(clean),
		"comment":        "# to cook\n" + clean,
	} {
		var got []string
		err := readList(t.Context(), iotest.OneByteReader(strings.NewReader(list)), func(url string) { got = append(got, url) })
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestEndlessLineLosesNoOther(t *testing.T) {
	var got []string
	err := readList(t.Context(), strings.NewReader("a\n"+strings.Repeat("x", 5<<20)+"\nb\n"), func(url string) { got = append(got, url[:1]) })
	if err != nil || !slices.Equal(got, []string{"a", "x", "b"}) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestFlagsMayFollowURLs(t *testing.T) {
	flags := NewFlags("Bot", "")
	flags.SetOutput(io.Discard)
	if urls, err := flags.Parse([]string{"a", "-agent", "Other", "-", "-allow-private"}); err != nil ||
		!slices.Equal(urls, []string{"a", "-"}) || flags.Agent != "Other" || !flags.AllowPrivate {
		t.Errorf("%q, %v, %+v", urls, err, flags)
	}
	if _, err := flags.Parse([]string{"a", "-unknown"}); !errors.As(err, new(UsageError)) {
		t.Errorf("err = %v", err)
	}
}
