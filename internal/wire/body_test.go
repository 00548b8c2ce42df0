package wire

import "testing"

func TestNamingJSONOrXMLTakesTheTypesBuiltOnThem(t *testing.T) {
	for _, tc := range []struct {
		got, types string
		want       bool
	}{
		{"application/vnd.menu.v2+JSON; charset=utf-8", "text/html,application/json", true},
		{"application/atom+xml", "application/xml", true},
		{"application/atom+xml", "text/xml", true},
		{"application/atom+xml", "application/json", false},
		{"application/atom+xml", "application/rss+xml", false},
		{"application/json", "application/ld+json", false},
		{"application/epub+zip", "application/zip", false},
		{"image/svg+xml", "application/xml", false},
	} {
		if err := CheckType(tc.got, tc.types); (err == nil) != tc.want {
			t.Errorf("%s for %s: err = %v", tc.got, tc.types, err)
		}
	}
}
