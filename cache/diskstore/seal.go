package diskstore

import (
	"encoding/binary"
	"hash/crc32"
)

const sealSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// seal appends the checksum of data to b.
func seal(b, data []byte) []byte {
	return binary.BigEndian.AppendUint32(b, crc32.Checksum(data, castagnoli))
}

// unseal returns the data in front of a checksum, and whether the two agree.
func unseal(b []byte) (data []byte, ok bool) {
	n := len(b) - sealSize
	if n < 0 || crc32.Checksum(b[:n], castagnoli) != binary.BigEndian.Uint32(b[n:]) {
		return nil, false
	}
	return b[:n:n], true
}
