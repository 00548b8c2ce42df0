package robots

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// A rule gives a value to the paths that its pattern matches. Of several rules
// that match, the longest wins, and then one that prevails.
type rule struct {
	head, tail string // the pattern, cut at its first * or $
	value      int
	prevails   bool
	// folder makes a pattern that ends in /index.html stand for its folder alone.
	folder bool
}

func newRule(pattern string, value int, prevails bool) rule {
	i := strings.IndexAny(pattern, "*$")
	if i < 0 {
		i = len(pattern)
	}
	return rule{head: pattern[:i], tail: pattern[i:], value: value, prevails: prevails}
}

// forFolder returns the rule that "Allow: /a/index.html" implies for "/a/$", if there is one.
func (r rule) forFolder() (rule, bool) {
	pattern := r.head + r.tail
	name := strings.LastIndexByte(pattern, '/') + 1
	if name == 0 || !strings.HasPrefix(pattern[name:], "index.htm") {
		return rule{}, false
	}
	cut := min(name, len(r.head))
	r.head, r.tail, r.folder = pattern[:cut], pattern[cut:], true
	return r, true
}

// wildcards returns what must match after the head, whether it must reach the
// path's end, and how much it adds to the rule's length.
func wildcards(tail string, folder bool) (glob string, anchored bool, length int) {
	if folder {
		glob = tail[:strings.LastIndexByte(tail, '/')+1]
		return glob, true, len(glob) + 1
	}
	glob, anchored = strings.CutSuffix(tail, "$")
	return glob, anchored, len(tail)
}

// rank orders rules by length, then by whether they prevail. It is above zero.
func rank(length int, prevails bool) int {
	if prevails {
		return 2*length + 2
	}
	return 2*length + 1
}

func (r rule) tailRank() int {
	_, _, length := wildcards(r.tail, r.folder)
	return rank(length, r.prevails)
}

// A trie is a set of rules in one string: a radix tree of their heads, so that
// a shared prefix is kept once and a check reads only the rules along its path.
// It holds no pointers for the garbage collector to follow.
//
// Children come before their parent, and the last three bytes say where the
// root is. Numbers are uvarints unless a width is given. A node is
//
//	flags     one byte, with the label's length, up to longLabel, in its top half
//	length    if longLabel: the rest of that length
//	label     the bytes that lead here, after the one that the parent lists
//	value     if hasRule
//	tails     if hasTails: their size in bytes, then each, the best first
//	children  if hasChildren: their count in one byte, the first byte of each,
//	          then how far back each is, in one byte or, if farChildren, three
//
// A tail is two bytes that each name a bit of byteSet that a matching path must
// have, the first with flags; then its length, its text and its value.
type trie string

const (
	hasRule = 1 << iota
	rulePrevails
	hasTails
	hasChildren

	longLabel   = 15
	farChildren = 0x80

	tailPrevails = 0x80
	tailFolder   = 0x40
	tailBit      = 0x3F
)

// appendTrie appends the trie of rules, which it reorders. Of equal rules the first is kept.
func appendTrie(buf []byte, rules []rule) []byte {
	if len(rules) == 0 {
		return buf
	}
	slices.SortFunc(rules, func(a, b rule) int {
		if c := strings.Compare(a.head, b.head); c != 0 {
			return c
		}
		return cmp.Or(b.tailRank()-a.tailRank(), strings.Compare(a.tail, b.tail), a.value-b.value)
	})
	rules = slices.CompactFunc(rules, func(a, b rule) bool {
		return a.head == b.head && a.tail == b.tail && a.folder == b.folder
	})
	start := len(buf)
	buf, root := appendNode(buf, rules, 0)
	return appendUint24(buf, root-start)
}

// appendNode appends the subtree of sorted rules whose heads agree up to depth.
func appendNode(buf []byte, rules []rule, depth int) (_ []byte, at int) {
	first, last, end := rules[0].head, rules[len(rules)-1].head, depth
	for end < len(first) && first[end] == last[end] {
		end++
	}
	label := first[depth:end]
	flags := byte(min(len(label), longLabel) << 4)

	var value int
	var tails []byte
	for ; len(rules) > 0 && len(rules[0].head) == end; rules = rules[1:] {
		r := rules[0]
		if r.tail != "" {
			flags |= hasTails
			tails = appendTail(tails, r)
			continue
		}
		flags, value = flags|hasRule, r.value
		if r.prevails {
			flags |= rulePrevails
		}
	}

	keys, children := make([]byte, 0, 16), make([]int, 0, 16)
	for len(rules) > 0 {
		key, n := rules[0].head[end], 1
		for n < len(rules) && rules[n].head[end] == key {
			n++
		}
		buf, at = appendNode(buf, rules[:n], end+1)
		keys, children, rules = append(keys, key), append(children, at), rules[n:]
		flags |= hasChildren
	}

	at = len(buf)
	buf = append(buf, flags)
	if len(label) >= longLabel {
		buf = appendNumber(buf, len(label)-longLabel)
	}
	buf = append(buf, label...)
	if flags&hasRule != 0 {
		buf = appendNumber(buf, value)
	}
	if flags&hasTails != 0 {
		buf = append(appendNumber(buf, len(tails)), tails...)
	}
	if flags&hasChildren != 0 {
		buf = appendChildren(buf, at, keys, children)
	}
	return buf, at
}

func appendChildren(buf []byte, parent int, keys []byte, children []int) []byte {
	count := byte(len(keys)) // the normal form has fewer than 128 different bytes
	if parent-children[0] > 0xFF {
		count |= farChildren
	}
	buf = append(append(buf, count), keys...)
	for _, child := range children {
		if count&farChildren != 0 {
			buf = appendUint24(buf, parent-child)
		} else {
			buf = append(buf, byte(parent-child))
		}
	}
	return buf
}

func appendTail(buf []byte, r rule) []byte {
	// The two rarest bytes turn most paths away unread. Bit 0, the slash, is in all.
	var rarest, next byte
	glob, _, _ := wildcards(r.tail, r.folder)
	for i := range len(glob) {
		if bit := byteBit[glob[i]]; glob[i] != '*' && bit != rarest {
			rarest, next = max(rarest, bit), max(next, min(rarest, bit))
		}
	}
	if r.prevails {
		rarest |= tailPrevails
	}
	if r.folder {
		rarest |= tailFolder
	}
	buf = appendNumber(append(buf, rarest, next), len(r.tail))
	return appendNumber(append(buf, r.tail...), r.value)
}

func appendNumber(buf []byte, n int) []byte { return binary.AppendUvarint(buf, uint64(n)) }
func appendUint24(buf []byte, n int) []byte { return append(buf, byte(n), byte(n>>8), byte(n>>16)) }

// number reads the uvarint at s[i:], and returns where it ends.
func number(s string, i int) (n, end int) {
	for shift := 0; ; shift += 7 {
		c := s[i]
		n |= int(c&0x7F) << (shift & 63)
		if i++; c < 0x80 {
			return n, i
		}
	}
}

func uint24(s string, i int) int { return int(s[i]) | int(s[i+1])<<8 | int(s[i+2])<<16 }
