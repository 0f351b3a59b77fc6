package conll

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	ones = 0x0101010101010101
	low7 = 0x7f * ones
	high = 0x80 * ones
)

// delimiters appends the offset of each separator, tab, line feed and lower
// control byte in text[from:]; of a run of separating spaces, only the first.
//
// Rows are a few bytes long, so a search for each would spend its time on
// mispredicted branches. This takes eight bytes a step and branches once in 64.
func delimiters(marks []int32, text []byte, from int, separator Separator) []int32 {
	pattern := uint64(separator) * ones
	var runs, carry uint64
	if separator == Space {
		runs = high
	}
	var padded [64]byte
	for ; from < len(text); from += 64 {
		chunk := &padded
		if len(text)-from >= 64 {
			chunk = (*[64]byte)(text[from:])
		} else {
			for i := copy(padded[:], text[from:]); i < 64; i++ {
				padded[i] = 0xff
			}
		}
		var mask uint64
		for i := 0; i <= 56; i += 8 {
			word := binary.LittleEndian.Uint64(chunk[i:])
			other := word ^ pattern
			separators := ^(other&low7 + low7 | other) & high
			controls := ^(word&low7 + (0x80-'\n'-1)*ones | word) & high
			found := separators&^((separators<<8|carry)&runs) | controls
			carry = separators >> 56
			mask = mask>>8 | found*0x02040810204081&(0xff<<56)
		}
		n, count := len(marks), bits.OnesCount64(mask)
		marks = slices.Grow(marks, 64)
		out := (*[64]int32)(marks[n : n+64])
		for i := 0; mask != 0; i += 8 {
			eight := (*[8]int32)(out[i&56:])
			eight[0], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[1], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[2], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[3], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[4], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[5], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[6], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
			eight[7], mask = int32(from+bits.TrailingZeros64(mask)), mask&(mask-1)
		}
		marks = marks[:n+count]
	}
	return marks
}
