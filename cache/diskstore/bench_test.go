package diskstore_test

import (
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/politefetch/politefetch/cache/diskstore"
)

func BenchmarkPages(b *testing.B) {
	for _, size := range []int{2 << 10, 400 << 10} {
		s, value := open(b, b.TempDir(), 64<<20), make([]byte, size)
		b.Run(fmt.Sprintf("set/%dKB", size>>10), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(b, s.Set(b.Context(), strconv.Itoa(i), value, time.Hour))
			}
		})
		b.Run(fmt.Sprintf("get/%dKB", size>>10), func(b *testing.B) {
			must(b, s.Set(b.Context(), "k", value, time.Hour))
			for b.Loop() {
				if got, err := s.Get(b.Context(), "k"); len(got) != size {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkRecords times a synced write, for few busy hosts and for many.
func BenchmarkRecords(b *testing.B) {
	for _, hostsPerCPU := range []int{1, 100} {
		b.Run(strconv.Itoa(hostsPerCPU), func(b *testing.B) {
			s := open(b, b.TempDir(), 0)
			var hosts atomic.Int32
			b.SetParallelism(hostsPerCPU)
			b.RunParallel(func(pb *testing.PB) {
				var prev []byte
				for key, next := fmt.Sprint(hosts.Add(1)), make([]byte, 48); pb.Next(); prev = next {
					if swapped, err := s.CompareAndSwap(b.Context(), key, prev, next, time.Hour); !swapped {
						b.Error(err)
					}
				}
			})
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, pages := range []int{5000, 50_000} {
		b.Run(strconv.Itoa(pages), func(b *testing.B) {
			dir := b.TempDir()
			s := open(b, dir, 0)
			for i := range pages {
				must(b, s.Set(b.Context(), strconv.Itoa(i), []byte("page"), time.Hour))
			}
			must(b, s.Close())
			for b.Loop() {
				s, err := diskstore.Open(dir, diskstore.Config{})
				must(b, err)
				must(b, s.Close())
			}
		})
	}
}
