package restaurant

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

func readExport(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxExport+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("reading listings: %w", err)
	case len(data) > maxExport:
		return "", errors.New("the listings are larger than 256 MiB: split the file")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("the listings are a workbook, not CSV: save the sheet as CSV")
	case !utf8.Valid(data):
		encoding, _, _ := charset.DetermineEncoding(data, "")
		if data, err = encoding.NewDecoder().Bytes(data); err != nil {
			return "", fmt.Errorf("reading listings: %w", err)
		}
	}
	return strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(data)), nil
}

type column int

const (
	idColumn column = iota
	urlColumn
	nameColumn
	streetColumn
	unitColumn
	cityColumn
	regionColumn
	zipColumn
	phoneColumn
	hoursColumn
	firstDayColumn // Sunday's; the other six follow
	columns        = firstDayColumn + 7
)

// columnNames lists the headings of each column, the plainest first, without spaces or punctuation.
var columnNames = [firstDayColumn]string{
	idColumn:     "id listingid restaurantid businessid locationid recordid placeid uuid key ref reference",
	urlColumn:    "website websiteurl homepage homepageurl homeurl webaddress websiteaddress webpage web www url siteurl site link domain",
	nameColumn:   "name restaurantname businessname restaurant business company companyname title venue dba",
	streetColumn: "street streetaddress address1 addressline1 street1 addr1 address addr fulladdress",
	unitColumn:   "suite unit address2 addressline2 street2 addr2",
	cityColumn:   "city town locality addresslocality",
	regionColumn: "state region addressregion stateprovince statecode province st",
	zipColumn:    "zip zipcode postalcode postcode postal zippostalcode zip5",
	phoneColumn:  "phone phonenumber telephone telephonenumber tel phoneno mainphone primaryphone phone1",
	hoursColumn:  "hours openinghours businesshours hoursofoperation openhours",
}

// columnOf returns the column that a heading names, and how plainly: less is plainer.
func columnOf(heading string) (c column, rank int, ok bool) {
	heading, _, _ = strings.Cut(head(heading, reach), "(")
	ws := words(heading)
	for skip := range min(2, len(ws)) {
		if skip == 1 && !slices.Contains([]string{"restaurant", "business", "listing", "location"}, ws[0]) {
			break
		}
		key := strings.Join(ws[skip:], "")
		for c, names := range columnNames {
			if i := slices.Index(strings.Fields(names), key); i >= 0 {
				return column(c), i, true
			}
		}
		for day := range time.Weekday(7) {
			if name := strings.TrimSuffix(key, "hours"); len(name) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), name) {
				return firstDayColumn + column(day), 0, true
			}
		}
	}
	return 0, 0, false
}

// A table reads the rows under a header.
type table struct {
	rest   string
	line   int // of rest
	comma  rune
	header []string
	at     [columns]int // one more than the index of each column, or 0
}

// findTable tries each separator on the first rows, and keeps the header that names most columns.
func findTable(text string) (*table, error) {
	var best *table
	top := 0
	for _, comma := range ",;\t|" {
		t := table{rest: text, line: 1, comma: comma}
		for range maxTitleRows {
			row, _, err := t.next()
			if errors.Is(err, io.EOF) {
				break
			}
			if named := t.setHeader(row); t.at[urlColumn] > 0 && named > top {
				found := t
				best, top = &found, named
			}
		}
	}
	if best == nil {
		return nil, errors.New(`the listings have no header with a column for the home page: name it "Website" or "URL"`)
	}
	return best, nil
}

func (t *table) setHeader(row []string) (named int) {
	t.header, t.at = row, [columns]int{}
	var ranks [columns]int
	for i, heading := range row[:min(len(row), 1000)] {
		if c, rank, ok := columnOf(heading); ok && (t.at[c] == 0 || rank < ranks[c]) {
			named += points(t.at[c] == 0, 1)
			t.at[c], ranks[c] = i+1, rank
		}
	}
	return named
}

// maxRowLines is the most lines that the cells of one row may span.
const maxRowLines = 50

// next returns the next row that is not empty, and its line. A quote that is
// never closed costs only the line that it is on.
func (t *table) next() (row []string, line int, err error) {
	for t.rest != "" {
		first := len(t.rest) - len(afterLine(t.rest))
		end, lines := first, 1
		for quotes := strings.Count(t.rest[:end], `"`); quotes%2 == 1 && end < len(t.rest) && lines < maxRowLines; lines++ {
			more := len(t.rest) - len(afterLine(t.rest[end:]))
			quotes, end = quotes+strings.Count(t.rest[end:more], `"`), more
		}
		if row, err = t.parse(t.rest[:end], false); err != nil {
			end, lines = first, 1
			if row, err = t.parse(t.rest[:end], true); err != nil || strings.Contains(row[len(row)-1], "\n") {
				err = errors.New("a quote is not closed")
			}
		}
		line, t.rest, t.line = t.line, t.rest[end:], t.line+lines
		if err != nil || strings.TrimSpace(strings.Join(row, "")) != "" {
			return row, line, err
		}
	}
	return nil, t.line, io.EOF
}

func afterLine(s string) string {
	_, rest, _ := strings.Cut(s, "\n")
	return rest
}

func (t *table) parse(text string, lazy bool) ([]string, error) {
	if !strings.Contains(text, `"`) {
		return strings.Split(strings.TrimSuffix(text, "\n"), string(t.comma)), nil
	}
	r := csv.NewReader(strings.NewReader(strings.TrimSuffix(text, "\n") + "\n"))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = t.comma, lazy, t.comma != '\t'
	return r.Read()
}

// isFiller reports whether a row is the header again, or a remark such as "Total: 12" that has a line to itself.
func (t *table) isFiller(row []string) bool {
	if slices.Equal(row, t.header) {
		return true
	}
	cells := slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	return len(cells) <= 2 && !strings.Contains(t.cell(row, urlColumn), ".") && remark.MatchString(cells[0])
}

var remark = regexp.MustCompile(`(?i)^\s*(?:# |\x60{3}|(?:grand )?totals?\s*(?::|$)|(?:source|note|notes|count):|(?:exported|generated) (?:on|by|from|at|\d))`)
