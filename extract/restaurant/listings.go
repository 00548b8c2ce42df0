package restaurant

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
	"github.com/politefetch/politefetch/internal/phone"
	"github.com/politefetch/politefetch/internal/plain"
)

// A RowError names a row of a directory's export, or one cell of it, that could not be read.
type RowError struct {
	// Line is where the row starts, counted from 1.
	Line int
	// ID and Name are the listing's, if the row has them.
	ID, Name string
	// Column is the heading above the bad cell, if the rest of the row was
	// read and is among the listings. It is empty if the row was left out.
	Column string
	// Problem says what is wrong, for a person.
	Problem string
}

func (e *RowError) Error() string {
	where := fmt.Sprintf("line %d", e.Line)
	if e.Name != "" {
		where += " (" + e.Name + ")"
	}
	if e.Column != "" {
		where += fmt.Sprintf(", column %q", e.Column)
	}
	return where + ": " + e.Problem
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
// may have "ID", "Name", "Street" or "Address", "Suite", "City", "State", "ZIP",
// "Phone", and "Hours" or a column for each day, in any order and letter case
// and under their usual other names. Other columns are ignored.
//
// A row without a usable home page, or whose cells cannot be told apart, is
// left out and named in bad. So is a ZIP code, a phone number or hours that
// cannot be read, but the rest of its row is still a listing. The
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
		if err == nil && t.isFiller(row) {
			continue
		}
		l := Listing{Line: line}
		report := func(heading string, err error) {
			bad = append(bad, &RowError{Line: line, ID: l.ID, Name: head(l.Name, reach), Column: heading, Problem: err.Error()})
		}
		if err == nil {
			err = t.readKeys(&l, row)
		}
		if err != nil {
			report("", err)
			continue
		}
		t.readDetails(&l, row, func(c column, err error) { report(plain.Squeeze(head(t.header[t.at[c]-1], reach)), err) })
		listings = append(listings, l)
	}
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
	if c > urlColumn && c < hoursColumn {
		text = plain.Text(text) // exports of web databases keep their entities
	}
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		text = strings.TrimSuffix(inner, `"`)
	}
	if c == idColumn || c == zipColumn || c == phoneColumn {
		text = strings.TrimPrefix(text, "'")
	}
	if c != idColumn && slices.Contains(blanks, strings.ToLower(text)) {
		return ""
	}
	return text
}

// readKeys reads what names a row, and the home page, without which it is of no use.
func (t *table) readKeys(l *Listing, row []string) (err error) {
	l.ID, l.Name = t.cell(row, idColumn), t.cell(row, nameColumn)
	if extra := row[min(len(row), len(t.header)):]; strings.TrimSpace(strings.Join(extra, "")) != "" {
		return fmt.Errorf("it has %d cells and the header has %d: put quotes around a cell that holds a %q", len(row), len(t.header), t.comma)
	}
	l.URL, err = homePage(t.cell(row, urlColumn))
	return err
}

// readDetails reads the other cells. It reports those that it cannot read, and leaves their fields empty.
func (t *table) readDetails(l *Listing, row []string, report func(column, error)) {
	l.Street, l.City, l.Region = t.cell(row, streetColumn), t.cell(row, cityColumn), t.cell(row, regionColumn)
	if zip := t.cell(row, zipColumn); zip != "" {
		if l.PostalCode = postalCode(zip); l.PostalCode == "" {
			report(zipColumn, fmt.Errorf("%q is not a ZIP code", head(zip, reach)))
		}
	}
	var err error
	if l.Phone, err = listedPhone(t.cell(row, phoneColumn)); err != nil {
		report(phoneColumn, err)
	}
	*l = l.split()
	l.Region = cmp.Or(address.Region(strings.Join(words(strings.ReplaceAll(head(l.Region, reach), ".", "")), " ")), l.Region)
	if unit := t.cell(row, unitColumn); unit != "" && l.Street != "" {
		l.Street += ", " + unit
	}
	l.Hours = t.hours(row, report)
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

// listedPhone returns a number in E.164. A cell with no valid number, or with
// several, stays as it is for [Compare] to judge.
func listedPhone(cell string) (string, error) {
	number := strings.TrimSuffix(cell, ".0")
	if mantissa, _, ok := strings.Cut(strings.ToUpper(cell), "E+"); ok {
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if number = strconv.FormatFloat(value, 'f', 0, 64); err == nil && len(mantissa) <= len(number) {
			return "", fmt.Errorf("the spreadsheet rounded the phone number to %s: format the column as text", head(cell, reach))
		}
	}
	if len(phone.Find(head(number, reach))) > 1 {
		return cell, nil
	}
	return cmp.Or(phone.Parse(head(number, reach)), cell), nil
}

func (t *table) hours(row []string, report func(column, error)) Hours {
	var w hours.Week
	if text := t.cell(row, hoursColumn); text != "" {
		if w = hours.Read(text).Week; w.Known() == 0 {
			report(hoursColumn, fmt.Errorf(`cannot read the hours %q: write them like "Mon-Fri 11am-9pm"`, head(text, reach)))
		}
	}
	for day := range time.Weekday(7) {
		if text := t.cell(row, firstDayColumn+column(day)); text != "" {
			if w[day] = hours.Read(day.String() + " " + text).Week[day]; w[day] == nil {
				report(firstDayColumn+column(day), fmt.Errorf(`cannot read the hours %q: write them like "11am-9pm" or "closed"`, head(text, reach)))
			}
		}
	}
	return fromWeek(w)
}
