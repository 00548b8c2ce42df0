package storetest

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/politefetch/politefetch/cache"
)

// TestCache checks a store of pages. It must have room for 4 MiB.
func TestCache(ctx context.Context, s cache.Store) error {
	return run(ctx, s, nil, []check{
		{"a miss is nil and no error", func(p *probe) {
			p.wantValue("k", "")
			p.remove("k")
		}},
		{"set, replace and delete", func(p *probe) {
			p.set("k", "the first value", long)
			p.wantValue("k", "the first value")
			p.set("k", "second", long)
			p.wantValue("k", "second")
			p.remove("k")
			p.wantValue("k", "")
		}},
		{"values are any bytes", func(p *probe) {
			for _, size := range []int{1, 300, 2 << 20} {
				p.set("k", pattern(0, size), long)
				p.wantValue("k", pattern(0, size))
			}
			p.remove("k")
		}},
		{"keys are any bytes", func(p *probe) {
			for _, key := range oddKeys() {
				p.set(key, "for "+key, long)
			}
			for _, key := range oddKeys() {
				p.wantValue(key, "for "+key)
			}
		}},
		{"a value ends with its latest ttl", valuesEnd},
		{"a ttl that is not positive deletes", func(p *probe) {
			for _, ttl := range []time.Duration{0, -1} {
				p.set("k", "old", long)
				p.set("k", "new", ttl)
				p.wantValue("k", "")
			}
		}},
		{"a value that was returned does not change", func(p *probe) {
			p.set("k", pattern(1, 5000), long)
			got := p.get("k")
			for i := range 8 {
				p.set("k", pattern(2+i, 5000), long)
				p.get("k")
			}
			p.want("an earlier Get", "k", got, pattern(1, 5000))
		}},
		{"concurrent writers never mix their values", concurrentValues},
	})
}

func valuesEnd(p *probe) {
	p.set("short", "v", short)
	p.set("tiny", "v", time.Nanosecond)
	p.set("shortened", "v", long)
	p.set("shortened", "v", short)
	p.set("extended", "v", short)
	p.set("extended", "v", long)
	p.set("longest", "v", math.MaxInt64)
	p.get("short") // being used does not extend it
	time.Sleep(short + slack)
	for _, key := range []string{"short", "tiny", "shortened"} {
		p.wantValue(key, "")
	}
	p.wantValue("extended", "v")
	p.wantValue("longest", "v")
	p.remove("longest")
}

func concurrentValues(p *probe) {
	together(func(worker int) {
		own := fmt.Sprint("own", worker)
		for i := 0; i < 25 && !p.failed(); i++ {
			value := pattern(worker*25+i, 20_000)
			p.set(own, value, long)
			p.set("shared", value, long)
			if got := p.get("shared"); got != nil && (len(got) == 0 || string(got) != pattern(int(got[0]), 20_000)) {
				p.failf("Get returned %d bytes that nobody set", len(got))
			}
			p.wantValue(own, value)
			if i%5 == 0 {
				p.remove("shared")
			}
		}
	})
}

func (p *probe) get(key string) []byte {
	value, err := p.pages.Get(p.ctx, p.key(key))
	p.must("Get", err)
	return value
}

func (p *probe) wantValue(key, want string) { p.want("Get", key, p.get(key), want) }

func (p *probe) set(key, value string, ttl time.Duration) {
	p.must("Set", p.pages.Set(p.ctx, p.key(key), []byte(value), ttl))
}

func (p *probe) remove(key string) { p.must("Delete", p.pages.Delete(p.ctx, p.key(key))) }
