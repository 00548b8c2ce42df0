package crawl

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
)

// A Frontier is the state of one walk: what was read, and what waits. It can
// be saved between two steps and taken up again, in another process too.
//
// The zero value is empty. A Frontier is not safe for concurrent use.
type Frontier struct {
	frontierState
	nodes map[key]*node // all of Queue, Later and Tried
	ended error
}

// frontierState is what is saved.
type frontierState struct {
	Version int
	Queue   []*node // best first, after tidy
	Later   []*node // failed in passing; queued again when the walk is taken up
	Tried   []*node
	Recipes map[key]bool // those that discovery has reported
	Pages   int          // spent of the cap
	Added   int
	Dropped bool // the queue has overflowed
}

const (
	frontierVersion = 1
	maxOut          = 1000 // of a page's links are remembered after it was read
)

type node struct {
	Link
	Key          key
	Depth, Order int
	Tries        int
	Read         bool  // its content was seen, under this address or another
	Last         bool  // it goes after all others, whatever its rank
	Same         key   // the page that it was read as, if another
	Out          []key // its links, in case a shorter way to it turns up
	failure      error // of the latest try; not saved
}

func (n *node) rank() float64 {
	switch {
	case n.Depth == 0:
		return math.Inf(1)
	case n.Last:
		return math.Inf(-1)
	}
	return n.Rank
}

// NewFrontier returns a Frontier that holds the seeds.
func NewFrontier(seeds ...string) *Frontier {
	f := new(Frontier)
	for _, seed := range seeds {
		f.addSeed(seed)
	}
	return f
}

// Left returns how many links wait. It is zero once a walk has ended for good;
// until then, the walk can be taken up again.
func (f *Frontier) Left() int { return len(f.Queue) + len(f.Later) }

// Err says why the last walk did not read all that it could reach: it matches
// [ErrCapped] or [ErrGaveUp]. Otherwise it is nil.
func (f *Frontier) Err() error { return f.ended }

// MarshalBinary implements [encoding.BinaryMarshaler].
func (f *Frontier) MarshalBinary() ([]byte, error) {
	f.Version = frontierVersion
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(&f.frontierState)
	return b.Bytes(), err
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (f *Frontier) UnmarshalBinary(data []byte) error {
	var state frontierState
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&state); err != nil {
		return fmt.Errorf("crawl: not a saved frontier: %w", err)
	}
	if state.Version != frontierVersion {
		return fmt.Errorf("crawl: the saved frontier has format %d, not %d", state.Version, frontierVersion)
	}
	*f = Frontier{frontierState: state, nodes: map[key]*node{}}
	for _, n := range slices.Concat(f.Queue, f.Later, f.Tried) {
		f.nodes[n.Key] = n
	}
	return nil
}

func (f *Frontier) addSeed(seed string) { f.add(linkKey(seed), Link{URL: seed}, 0) }

// add queues a link, or improves the rank and depth of one that is known.
func (f *Frontier) add(k key, link Link, depth int) {
	if n := f.nodes[k]; n != nil {
		if n.Depth > 0 && (depth == 0 || link.Rank > n.Rank) {
			n.Link = link
		}
		f.lift(n, depth)
		return
	}
	f.Queue = append(f.Queue, f.newNode(k, link, depth))
}

func (f *Frontier) newNode(k key, link Link, depth int) *node {
	if f.nodes == nil {
		f.nodes = map[key]*node{}
	}
	f.Added++
	f.nodes[k] = &node{Link: link, Key: k, Depth: depth, Order: f.Added}
	return f.nodes[k]
}

// pop takes the head off the queue, for good or until the walk is taken up again.
func (f *Frontier) pop(again bool) {
	if again {
		f.Later = append(f.Later, f.Queue[0])
	} else {
		f.Tried = append(f.Tried, f.Queue[0])
	}
	f.Queue = slices.Delete(f.Queue, 0, 1)
}

// lift records a shorter way to n. The best link goes first, not the nearest,
// so a page may have been read before the shortest way to it is known.
func (f *Frontier) lift(n *node, depth int) {
	if n == nil || depth >= n.Depth {
		return
	}
	n.Depth = depth
	f.lift(f.nodes[n.Same], depth)
	for _, k := range n.Out {
		f.lift(f.nodes[k], depth+1)
	}
}

// alias records that the page at k was read as n, and needs no request of its own.
func (f *Frontier) alias(k key, n *node) {
	other := f.nodes[k]
	switch {
	case other == nil:
		other = f.newNode(k, Link{}, n.Depth)
	case other.Read:
		return
	default:
		same := func(q *node) bool { return q == other }
		f.Queue, f.Later, f.Tried = slices.DeleteFunc(f.Queue, same), slices.DeleteFunc(f.Later, same), slices.DeleteFunc(f.Tried, same)
	}
	other.Read, other.Same = true, n.Key
	f.lift(n, other.Depth)
	f.Tried = append(f.Tried, other)
}

func (f *Frontier) hasRead(k key) bool { return f.nodes[k] != nil && f.nodes[k].Read }

// tidy puts the queue in order and cuts it to size. Links that lie too deep go
// last: they are kept only in case a shorter way turns up.
func (f *Frontier) tidy(maxDepth, maxQueue int) {
	slices.SortFunc(f.Queue, func(a, b *node) int {
		if aDeep, bDeep := a.Depth > maxDepth, b.Depth > maxDepth; aDeep != bDeep {
			return cmp.Compare(a.Depth, b.Depth)
		}
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(a.Depth, b.Depth), cmp.Compare(a.Order, b.Order))
	})
	if len(f.Queue) > maxQueue {
		f.Dropped = f.Dropped || f.Queue[maxQueue].Depth <= maxDepth
		f.cut(maxQueue)
	}
}

func (f *Frontier) cut(size int) {
	for _, n := range f.Queue[size:] {
		delete(f.nodes, n.Key)
	}
	f.Queue = slices.Delete(f.Queue, size, len(f.Queue))
}

// end closes the walk for good.
func (f *Frontier) end(why error) {
	f.Queue, f.Later, f.ended = append(f.Queue, f.Later...), nil, why
	f.cut(0)
	for _, n := range f.Tried {
		n.Out = nil // most of a frontier's memory, and a run keeps one for each of its sites
	}
}
