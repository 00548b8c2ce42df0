package expiring_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache/internal/expiring"
)

func TestEachValueGoesAtItsEndInAnyOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random, ends := rand.New(rand.NewPCG(5, 6)), map[string]time.Time{}
		l := expiring.New(1000, func(int) {})
		defer l.Close()
		for step := range 3000 {
			key := strconv.Itoa(random.IntN(40))
			switch ttl := time.Duration([]int{0, 20, 20, 20, 3, 45}[random.IntN(6)]) * time.Second; ttl {
			case 0:
				l.Remove(key)
				delete(ends, key)
			default:
				l.Add(key, step, 1, ttl)
				ends[key] = time.Now().Add(ttl)
			}
			synctest.Sleep(time.Duration(random.IntN(3)) * time.Second)
			var alive int64
			for _, end := range ends {
				if end.After(time.Now()) {
					alive++
				}
			}
			if l.Size() != alive {
				t.Fatalf("step %d: %d values are held, want %d", step, l.Size(), alive)
			}
		}
	})
}
