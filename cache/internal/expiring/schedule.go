package expiring

import "container/heap"

// A schedule orders items by their ends. Under one lifetime for all, each ends
// after the one before, so those go in a list: a large heap costs a cache miss
// at every level.
type schedule[V any] struct {
	head, tail *item[V]
	others     itemHeap[V]
}

// A place is where an item is in a schedule.
type place[V any] struct {
	prev, next *item[V]
	index      int // in schedule.others, or inList
}

const inList = -1

func (s *schedule[V]) add(it *item[V]) {
	switch it.index = inList; {
	case s.tail == nil:
		s.head, s.tail = it, it
	case s.tail.end <= it.end:
		it.prev, s.tail.next, s.tail = s.tail, it, it
	default:
		heap.Push(&s.others, it)
	}
}

func (s *schedule[V]) remove(it *item[V]) {
	if it.index != inList {
		heap.Remove(&s.others, it.index)
		return
	}
	if it.prev != nil {
		it.prev.next = it.next
	} else {
		s.head = it.next
	}
	if it.next != nil {
		it.next.prev = it.prev
	} else {
		s.tail = it.prev
	}
}

// first returns the item that ends first, or nil.
func (s *schedule[V]) first() *item[V] {
	if len(s.others) > 0 && (s.head == nil || s.others[0].end < s.head.end) {
		return s.others[0]
	}
	return s.head
}

// itemHeap is a [heap.Interface] with the item that ends first on top.
type itemHeap[V any] []*item[V]

func (h itemHeap[V]) Len() int           { return len(h) }
func (h itemHeap[V]) Less(i, j int) bool { return h[i].end < h[j].end }

func (h itemHeap[V]) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *itemHeap[V]) Push(x any) {
	it := x.(*item[V])
	it.index = len(*h)
	*h = append(*h, it)
}

func (h *itemHeap[V]) Pop() any {
	last := len(*h) - 1
	it := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return it
}
