package robots

import "strings"

// A match is the best rule for a path. Its pattern is path[:head] + tail.
type match struct {
	rank  int // zero if no rule matched
	value int
	head  int
	tail  string
}

func (m *match) prevails() bool { return m.rank%2 == 0 }

// find sets best to the rule that wins for a target.
func (t trie) find(to target, best *match) {
	if t == "" {
		return
	}
	s, path, depth := string(t), to.path, 0
	for node := uint24(s, len(s)-3); ; {
		flags, i := s[node], node+1
		n := int(flags >> 4)
		if n > 0 {
			if n == longLabel {
				n, i = number(s, i)
				n += longLabel
			}
			if len(path)-depth < n || path[depth:depth+n] != s[i:i+n] {
				return
			}
			depth, i = depth+n, i+n
		}
		if flags&hasRule != 0 {
			n, i = number(s, i)
			if r := rank(depth, flags&rulePrevails != 0); r > best.rank {
				*best = match{rank: r, value: n, head: depth}
			}
		}
		if flags&hasTails != 0 {
			n, i = number(s, i)
			findTail(s[i:i+n], to, depth, best)
			i += n
		}
		if flags&hasChildren == 0 || depth == len(path) {
			return
		}
		count := int(s[i] &^ farChildren)
		child := strings.IndexByte(s[i+1:i+1+count], path[depth])
		switch {
		case child < 0:
			return
		case s[i]&farChildren != 0:
			node -= uint24(s, i+1+count+3*child)
		default:
			node -= int(s[i+1+count+child])
		}
		depth++
	}
}

// findTail improves best with the first of a node's tails that matches the path from depth on.
func findTail(tails string, to target, depth int, best *match) {
	for i := 0; i < len(tails); {
		flags, other := tails[i], tails[i+1]
		size, text := number(tails, i+2)
		var value int
		value, i = number(tails, text+size)
		if (to.bytes>>(flags&tailBit))&(to.bytes>>(other&tailBit))&1 == 0 {
			continue
		}
		tail := tails[text : text+size]
		glob, anchored, length := wildcards(tail, flags&tailFolder != 0)
		r := rank(depth+length, flags&tailPrevails != 0)
		if r <= best.rank {
			return
		}
		if matches(to.path[depth:], glob, anchored) {
			*best = match{rank: r, value: value, head: depth, tail: tail}
			return
		}
	}
}

// matches reports whether glob, which is empty or starts with *, matches the
// start of s, or all of it if anchored. The first place where a piece fits is
// as good as any later one, so nothing is tried twice.
func matches(s, glob string, anchored bool) bool {
	if glob == "" {
		return !anchored || s == ""
	}
	for {
		glob = glob[1:]
		star := strings.IndexByte(glob, '*')
		if star < 0 {
			if anchored {
				return strings.HasSuffix(s, glob)
			}
			return strings.Contains(s, glob)
		}
		i := strings.Index(s, glob[:star])
		if i < 0 {
			return false
		}
		s, glob = s[i+star:], glob[star:]
	}
}
