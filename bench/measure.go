package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"time"
)

const megabyte = 1e6

// liveHeap is the bytes in use after a full collection.
func liveHeap() float64 {
	runtime.GC()
	runtime.GC() // a sync.Pool takes two to empty
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// cpuOf returns the CPU time that the process uses while work runs.
func cpuOf(work func()) time.Duration {
	before := cpuTime()
	work()
	return cpuTime() - before
}

// profiled runs work, and writes its CPU profile to path unless that is empty.
func profiled(path string, work func()) error {
	if path != "" {
		f, err := os.Create(path)
		if err != nil {
			return err
		}
		defer f.Close()
		if err := pprof.StartCPUProfile(f); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	work()
	return nil
}

// inParallel calls work for 0 to n-1. Worker w takes w, w+workers and so on.
func inParallel(workers, n int, work func(i int)) {
	var all sync.WaitGroup
	for w := range min(workers, n) {
		all.Go(func() {
			for i := w; i < n; i += workers {
				work(i)
			}
		})
	}
	all.Wait()
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// timeText writes nanoseconds with three digits.
func timeText(ns float64) string {
	switch {
	case ns >= 999.5e6:
		return fmt.Sprintf("%.3g s", ns/1e9)
	case ns >= 999.5e3:
		return fmt.Sprintf("%.3g ms", ns/1e6)
	case ns >= 999.5:
		return fmt.Sprintf("%.3g µs", ns/1e3)
	}
	return fmt.Sprintf("%.3g ns", ns)
}

func sizeText(bytes float64) string { return fmt.Sprintf("%.2f KB", bytes/1e3) }

// liveMemory is the live heap and the goroutines' stacks.
func liveMemory() float64 {
	heap := liveHeap()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return heap + float64(m.StackInuse)
}

// openFiles counts this process's descriptors. It is zero on Windows.
func openFiles() int {
	open, _ := os.ReadDir("/dev/fd")
	return len(open)
}
