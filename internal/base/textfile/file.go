package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// ErrTooLarge is the cause of the error for a file or a stream that passes its limit.
var ErrTooLarge = errors.New("the file is larger than the limit")

// Read returns the bytes of a file as they are, and refuses one of more than maxBytes before reading
// it. Its errors start with the path.
func Read(path string, maxBytes int64) ([]byte, error) {
	data, err := read(path, maxBytes)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func read(path string, maxBytes int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder; name a file")
	case info.Size() > maxBytes:
		return nil, tooLarge(maxBytes)
	}
	return fill(bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead)), f, maxBytes)
}

// ReadAll returns the bytes of a stream, and stops with an error once they pass maxBytes.
func ReadAll(r io.Reader, maxBytes int64) ([]byte, error) {
	return fill(new(bytes.Buffer), r, maxBytes)
}

func fill(buffer *bytes.Buffer, r io.Reader, maxBytes int64) ([]byte, error) {
	n, err := buffer.ReadFrom(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if n > maxBytes {
		return nil, tooLarge(maxBytes)
	}
	return buffer.Bytes(), nil
}

func tooLarge(maxBytes int64) error {
	const megabyte = 1 << 20
	if maxBytes%megabyte == 0 {
		return fmt.Errorf("%w of %d MB", ErrTooLarge, maxBytes/megabyte)
	}
	return fmt.Errorf("%w of %d bytes", ErrTooLarge, maxBytes)
}
