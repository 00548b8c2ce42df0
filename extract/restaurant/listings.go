package restaurant

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/politefetch/politefetch/internal/hours"
	"github.com/politefetch/politefetch/internal/phone"
	"github.com/politefetch/politefetch/internal/plain"
)

// A RowError names a row of a directory's export that could not be read.
type RowError struct {
	// Line is where the row starts, counted from 1.
	Line int
	// Name is the restaurant's, if the row has one.
	Name string
	// Problem says what is wrong, for a person.
	Problem string
}

func (e *RowError) Error() string {
	if e.Name == "" {
		return fmt.Sprintf("line %d: %s", e.Line, e.Problem)
	}
	return fmt.Sprintf("line %d (%s): %s", e.Line, e.Name, e.Problem)
}

const (
	maxExport = 256 << 20
	// maxTitleRows is how far down the header is looked for.
	maxTitleRows = 20
)

// ReadListings reads a directory's CSV export as spreadsheets save it: with
// commas, semicolons, tabs or bars; in UTF-8, UTF-16 or Windows-1252; with a
// title above the header, empty rows, and ZIP codes that lost their leading zero.
//
// The header needs a column for the home page, such as "Website" or "URL". It
// may have "Name", "Street" or "Address", "Suite", "City", "State", "ZIP",
// "Phone", and "Hours" or a column for each day, in any order and letter case
// and under their usual other names. Other columns are ignored.
//
// A row that cannot be read is returned in bad, and costs no other row. The
// error is for a file that cannot be read at all, or is larger than 256 MiB.
func ReadListings(r io.Reader) (listings []Listing, bad []*RowError, err error) {
	text, err := readExport(r)
	if err != nil {
		return nil, nil, err
	}
	t, err := findTable(text)
	if err != nil {
		return nil, nil, err
	}
	for {
		row, line, err := t.next()
		if errors.Is(err, io.EOF) {
			return listings, bad, nil
		}
		l := Listing{}
		if err == nil {
			if t.isFiller(row) {
				continue
			}
			l, err = t.listing(row)
		}
		if l.Line = line; err != nil {
			bad = append(bad, &RowError{line, head(l.Name, reach), err.Error()})
		} else {
			listings = append(listings, l)
		}
	}
}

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
	urlColumn column = iota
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
		for rows := 0; rows < maxTitleRows; rows++ {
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
	return slices.Equal(row, t.header) || len(row) == 1 && len(t.header) > 1 && strings.HasPrefix(row[0], "#")
}

var blanks = []string{"n/a", "na", "#n/a", "none", "null", "nan", "-", "--", "—", "–", "?", "unknown"}

// cell returns a cell without what spreadsheets add to keep it as text: '02134, ="02134".
func (t *table) cell(row []string, c column) string {
	if t.at[c] == 0 || t.at[c] > len(row) {
		return ""
	}
	text := strings.TrimSpace(row[t.at[c]-1])
	if c < hoursColumn {
		text = plain.Squeeze(text)
	}
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		text = strings.TrimSuffix(inner, `"`)
	}
	if c == zipColumn || c == phoneColumn {
		text = strings.TrimPrefix(text, "'")
	}
	if slices.Contains(blanks, strings.ToLower(text)) {
		return ""
	}
	return text
}

func (t *table) listing(row []string) (l Listing, err error) {
	l = Listing{Name: t.cell(row, nameColumn), Street: t.cell(row, streetColumn), City: t.cell(row, cityColumn), Region: t.cell(row, regionColumn)}
	if extra := row[min(len(row), len(t.header)):]; strings.TrimSpace(strings.Join(extra, "")) != "" {
		return l, fmt.Errorf("it has %d cells and the header has %d: put quotes around a cell that holds a %q", len(row), len(t.header), t.comma)
	}
	if l.URL, err = homePage(t.cell(row, urlColumn)); err != nil {
		return l, err
	}
	if zip := t.cell(row, zipColumn); zip != "" {
		if l.PostalCode = postalCode(zip); l.PostalCode == "" {
			return l, fmt.Errorf("%q is not a ZIP code", head(zip, reach))
		}
	}
	if l.Phone, err = listedPhone(t.cell(row, phoneColumn)); err != nil {
		return l, err
	}
	l = l.split()
	if unit := t.cell(row, unitColumn); unit != "" && l.Street != "" {
		l.Street += ", " + unit
	}
	l.Hours, err = t.hours(row)
	return l, err
}

// homePage takes a URL as people type it, with or without a scheme.
func homePage(cell string) (string, error) {
	if cell == "" {
		return "", errors.New("it has no website")
	}
	link := cell
	if formula, ok := strings.CutPrefix(link, `=HYPERLINK("`); ok {
		link, _, _ = strings.Cut(formula, `"`)
	}
	typed := !strings.Contains(link, "://")
	if typed {
		link = "https://" + strings.TrimPrefix(link, "//")
	}
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || typed && (u.User != nil || !strings.Contains(u.Host, ".")) {
		return "", fmt.Errorf("%q is not the address of a website", head(cell, reach))
	}
	return link, nil
}

// listedPhone returns a number in E.164. One that is no valid number stays as
// it is, for [Compare] to find different.
func listedPhone(cell string) (string, error) {
	number := strings.TrimSuffix(cell, ".0")
	if mantissa, _, ok := strings.Cut(strings.ToUpper(cell), "E+"); ok {
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if number = strconv.FormatFloat(value, 'f', 0, 64); err == nil && len(mantissa) <= len(number) {
			return "", fmt.Errorf("the spreadsheet rounded the phone number to %s: format the column as text", head(cell, reach))
		}
	}
	return cmp.Or(phone.Parse(head(number, reach)), cell), nil
}

func (t *table) hours(row []string) (Hours, error) {
	var w hours.Week
	if text := t.cell(row, hoursColumn); text != "" {
		if w = hours.Read(text).Week; w.Known() == 0 {
			return nil, fmt.Errorf(`cannot read the hours %q: write them like "Mon-Fri 11am-9pm"`, head(text, reach))
		}
	}
	for day := range time.Weekday(7) {
		if text := t.cell(row, firstDayColumn+column(day)); text != "" {
			if w[day] = hours.Read(day.String() + " " + text).Week[day]; w[day] == nil {
				return nil, fmt.Errorf(`cannot read %s's hours %q: write them like "11am-9pm" or "closed"`, day, head(text, reach))
			}
		}
	}
	return fromWeek(w), nil
}
