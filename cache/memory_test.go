package cache_test

import (
	"runtime"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/politefetch/politefetch/cache"
)

func TestMemoryDropsTheLeastRecentlyUsed(t *testing.T) {
	const limit = 35_000
	m := cache.NewMemory(limit)
	defer m.Close()
	set := func(key string, size int) {
		_ = m.Set(t.Context(), key, make([]byte, 1, size), time.Hour)
		if m.Size() > limit {
			t.Fatalf("it holds %d bytes", m.Size())
		}
	}
	for _, key := range []string{"a", "a", "a", "b", "c"} {
		set(key, 10_000)
	}
	_, _ = m.Get(t.Context(), "a")
	set("d", 10_000)
	set("c", limit)
	for key, want := range map[string]bool{"a": true, "b": false, "c": false, "d": true} {
		if value, _ := m.Get(t.Context(), key); (value != nil) != want {
			t.Errorf("%s is there: %t", key, !want)
		}
	}
	_ = m.Close()
	if set("e", 10); m.Size() != 0 {
		t.Errorf("it holds %d bytes after Close", m.Size())
	}
}

func TestR3_MemoryLetsGoOfEachValueOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := cache.NewMemory(0)
		values := map[int]weak.Pointer[byte]{}
		for _, minutes := range []int{3, 1, 4, 2} {
			value := make([]byte, 1000)
			values[minutes] = weak.Make(&value[0])
			_ = m.Set(t.Context(), strconv.Itoa(minutes), value, time.Duration(minutes)*time.Minute)
		}
		for now := 1; now <= len(values); now++ {
			time.Sleep(time.Minute)
			synctest.Wait()
			runtime.GC()
			for minutes, p := range values {
				if held := p.Value() != nil; held != (minutes > now) {
					t.Errorf("after %d minutes, the value for %d is held: %t", now, minutes, held)
				}
			}
		}
		runtime.KeepAlive(m)
	})
}
