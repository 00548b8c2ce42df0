package laxjson_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/politefetch/politefetch/internal/laxjson"
)

// show writes what Parse reads in a form that is easy to compare.
func show(src string) string {
	var b strings.Builder
	var write func(*laxjson.Value)
	write = func(v *laxjson.Value) {
		if v.Kind == laxjson.String || v.Kind == laxjson.Literal {
			fmt.Fprintf(&b, "<%s>", v.Text())
			return
		}
		brackets := map[laxjson.Kind]string{laxjson.Object: "{}", laxjson.Array: "[]"}[v.Kind]
		b.WriteByte(brackets[0])
		for m := v.First; m != nil; m = m.Next {
			b.WriteString(m.Key)
			write(m)
		}
		b.WriteByte(brackets[1])
	}
	values, _ := laxjson.Parse(src, 1<<20)
	for _, v := range values {
		write(v)
	}
	return b.String()
}

// showStrict is show for valid JSON, by way of encoding/json.
func showStrict(src string) string {
	d := json.NewDecoder(strings.NewReader(src))
	d.UseNumber()
	var read func() string
	read = func() string {
		token, _ := d.Token()
		open, nested := token.(json.Delim)
		if token == nil {
			return ""
		} else if !nested {
			return fmt.Sprintf("<%v>", token)
		}
		out := open.String()
		for d.More() {
			key := json.Token("")
			if open == '{' {
				key, _ = d.Token()
			}
			if value := read(); value != "" {
				out += fmt.Sprint(key) + value
			}
		}
		end, _ := d.Token()
		return out + fmt.Sprint(end)
	}
	return read()
}

func TestRepairs(t *testing.T) {
	for src, want := range map[string]string{
		"/*<![CDATA[*/ {\"a\":1}; /*]]>*/":         "{a<1>}",
		`<!-- {"a":1}{"b":2}, -->`:                 "{a<1>}{b<2>}",
		`{"a":[1,,2,],"b":,"c":3,}`:                "{a[<1><2>]c<3>}",
		"{\"a\":\"x\"\n\"b\":\"y\" \"c\":\"z\"}":   "{a<x>b<y>c<z>}",
		"[\"x\"\n\"y\"]":                           "[<x><y>]",
		`{a: 'it\'s', b: 'cook's knife'}`:          "{a<it's>b<cook's knife>}",
		"{\"a\":\"two\nlines\"}":                   "{a<two\nlines>}",
		`{"a":"a 9" pan","b":"say "hi", then go"}`: `{a<a 9" pan>b<say "hi", then go>}`,
		`["1 cup "00", 2 eggs"]`:                   `[<1 cup "00", 2 eggs>]`,
		`{"a":"\x \u12 \ud83c\udf4b"}`:             "{a<x u12 🍋>}",
		"{\"a\":\"u://x\", // note\n\"b\":2}":      "{a<u://x>b<2>}",
		`{"a":["x","y"}`:                           "{a[<x><y>]}",
		`{"a":"x","b":["y"]`:                       "{a<x>b[<y>]}",
		`{"a":"x","b":["y","z`:                     "{a<x>}",
		`{"@graph":[{"a":"x"}`:                     "{@graph[{a<x>}]}",
	} {
		if got := show(src); got != want {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	deep := func(n int) string { return strings.Repeat("[", n) + strings.Repeat("]", n) }
	for _, c := range []struct {
		src   string
		limit int
		ok    bool
	}{{deep(laxjson.MaxDepth), 1000, true}, {deep(laxjson.MaxDepth + 1), 1000, false}, {"[1,2]", 3, true}, {"[1,2,3]", 3, false}} {
		if values, count := laxjson.Parse(c.src, c.limit); (values != nil) != c.ok || (count <= c.limit) != c.ok {
			t.Errorf("Parse(%.20q, %d) = %d values, count %d; want ok = %v", c.src, c.limit, len(values), count, c.ok)
		}
	}
}

func randomValue(random *rand.Rand, depth int) any {
	text := func() string {
		var s string
		for range random.IntN(6) {
			s += []string{`"`, `\`, ",", ":", "}", "]", " ", "\n", "//", "é", "🍋", "a", "<", "null"}[random.IntN(14)]
		}
		return s
	}
	switch kind := random.IntN(6); {
	case depth == 0 || kind == 0 && depth < 4:
		object := map[string]any{}
		for range random.IntN(5) {
			object[text()] = randomValue(random, depth+1)
		}
		return object
	case kind == 1 && depth < 4:
		list := make([]any, random.IntN(5))
		for i := range list {
			list[i] = randomValue(random, depth+1)
		}
		return list
	case kind == 2:
		return []any{nil, true, false, -1.5e30, 7}[random.IntN(5)]
	}
	return text()
}

func TestValidJSONReadsAsTheStandardSays(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 5000 {
		value := randomValue(random, 0)
		data, err := json.Marshal(value)
		if i%2 == 0 {
			data, err = json.MarshalIndent(value, "", " ")
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, want := show(string(data)), showStrict(string(data)); got != want {
			t.Fatalf("%s\n got %q\nwant %q", data, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a":["x\"\u00e9",1e3,null,{"b":true}], "c":"d"}`)
	f.Add(`{a:'b' /* c */ "d":"9" pan",]`)
	f.Fuzz(func(t *testing.T, src string) {
		got := show(src)
		if start := strings.TrimSpace(src); json.Valid([]byte(src)) && utf8.ValidString(src) && strings.ContainsAny(start[:1], "{[") &&
			strings.Count(src, "[")+strings.Count(src, "{") <= laxjson.MaxDepth {
			if want := showStrict(src); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}
