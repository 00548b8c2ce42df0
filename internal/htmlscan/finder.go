package htmlscan

import (
	"encoding/binary"
	"slices"
)

// A Finder searches for a few words at once, in any letter case. The longer the
// shortest of them, the fewer bytes it looks at.
type Finder struct {
	// Every occurrence of a word covers one of the pieces of four bytes that are this far apart.
	stride  int
	pieces  [1 << 12]bool // the hashes of the pieces that can be that one
	byFirst [256]uint8    // one more than the index of the first word that starts with a byte
	words   []string
}

// NewFinder returns a Finder for up to 255 lower-case ASCII words of four bytes or more.
func NewFinder(words ...string) *Finder {
	f := &Finder{words: slices.Sorted(slices.Values(words)), stride: len(words[0]) - 3}
	for _, word := range words {
		f.stride = min(f.stride, len(word)-3)
	}
	for n, word := range slices.Backward(f.words) {
		f.byFirst[word[0]] = uint8(n + 1)
		for i := range f.stride {
			f.pieces[hashPiece(binary.LittleEndian.Uint32([]byte(word[i:])))] = true
		}
	}
	return f
}

func hashPiece(piece uint32) uint32 { return (piece | 0x20202020) * 0x9e3779b1 >> 20 }

// Index returns the position of the first occurrence of a word in src, or -1.
func (f *Finder) Index(src []byte) int {
	for i := f.nextPiece(src, 0); i >= 0; i = f.nextPiece(src, i+f.stride) {
		for j := max(i-f.stride+1, 0); j <= i; j++ {
			if n := f.byFirst[lower[src[j]]]; n > 0 && startsWithOne(src[j:], f.words[n-1:]) {
				return j
			}
		}
	}
	return -1
}

// startsWithOne tries the leading words that have the first letter of src.
func startsWithOne(src []byte, words []string) bool {
	for _, word := range words {
		if word[0] != lower[src[0]] {
			break
		}
		if len(word) <= len(src) && EqualFold(src[:len(word)], word) {
			return true
		}
	}
	return false
}

// nextPiece is a function of its own so that its loop stays in registers.
//
//go:noinline
func (f *Finder) nextPiece(src []byte, i int) int {
	for pieces, stride := &f.pieces, f.stride; uint(i) < uint(max(len(src)-3, 0)); i += stride {
		if pieces[hashPiece(binary.LittleEndian.Uint32(src[i:i+4:i+4]))] {
			return i
		}
	}
	return -1
}
