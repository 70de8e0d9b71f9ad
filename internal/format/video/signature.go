package video

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
)

// endSize is the length of the chunk that ends every PNG.
const endSize = 12

// signature returns a PNG text chunk that holds a checksum of all that comes before it.
func signature(body []byte) []byte {
	chunk := fmt.Appendf(nil, "tEXtSoftware\x00Puttscape (frame %08x)", crc32.ChecksumIEEE(body))
	length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("tEXt")))
	return binary.BigEndian.AppendUint32(append(length, chunk...), crc32.ChecksumIEEE(chunk))
}

// signed returns a PNG with its signature as the last chunk but one.
func signed(file []byte) []byte {
	body, end := file[:len(file)-endSize], file[len(file)-endSize:]
	return slices.Concat(body, signature(body), end)
}

// checkOurs fails unless path is free, or is a frame just as we wrote it.
func checkOurs(path string) error {
	const largest = 1 << 28 // bytes; more than any frame takes
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.Mode().IsRegular() && info.Size() < largest {
		file, err := os.ReadFile(path)
		n := len(file) - endSize - len(signature(nil))
		if err == nil && n > 0 && bytes.HasPrefix(file[n:], signature(file[:n])) {
			return nil
		}
	}
	return fmt.Errorf("%s is in the way: it is not a frame as Puttscape wrote it; move it, or give another folder", path)
}
