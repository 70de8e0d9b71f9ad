package batch

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

const (
	keyDigits = 16 // hexadecimal, at the start of each line
	radixBits = 14
	radix     = 1 << radixBits
	passes    = (64 + radixBits - 1) / radixBits
)

// A sorter sorts lines on disk by a key, in the same memory however many there are. It is a radix sort
// from the least significant digit, so lines with one key stay in their order.
type sorter struct {
	file  *os.File
	out   *bufio.Writer
	sizes [passes][radix]int64 // the bytes of the lines that have each value of each digit
	total int64
}

func newSorter(dir string) (*sorter, error) {
	file, err := os.Create(filepath.Join(dir, "ranking"))
	return &sorter{file: file, out: bufio.NewWriter(file)}, err
}

func digitOf(key uint64, pass int) uint64 { return key >> (pass * radixBits) % radix }

func (s *sorter) add(key uint64, text []byte) {
	n, _ := fmt.Fprintf(s.out, "%0*x%s\n", keyDigits, key, text) // an error recurs at the flush
	for pass := range passes {
		s.sizes[pass][digitOf(key, pass)] += int64(n)
	}
	s.total += int64(n)
}

// sort returns the path of a file of the lines in order, each after its key.
func (s *sorter) sort() (string, error) {
	err := cmp.Or(s.out.Flush(), s.file.Close())
	from, to := s.file.Name(), s.file.Name()+"-spare"
	for pass := 0; pass < passes && err == nil; pass++ {
		if allAlike := slices.Contains(s.sizes[pass][:], s.total); !allAlike {
			err = s.deal(from, to, pass)
			from, to = to, from
		}
	}
	return from, err
}

// deal copies each line to the next free place among those with the same digit.
func (s *sorter) deal(from, to string, pass int) error {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	next := make([]int64, radix)
	for digit := 1; digit < radix; digit++ {
		next[digit] = next[digit-1] + s.sizes[pass][digit-1]
	}
	err = eachLine(from, func(key uint64, line []byte) error {
		n, err := file.WriteAt(line, next[digitOf(key, pass)])
		next[digitOf(key, pass)] += int64(n)
		return err
	})
	return cmp.Or(err, file.Close())
}

func eachLine(path string, visit func(key uint64, line []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for in := bufio.NewReader(file); ; {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		key, unreadable := strconv.ParseUint(string(line[:min(len(line), keyDigits)]), 16, 64)
		if err = cmp.Or(err, unreadable); err != nil {
			return err
		}
		if err := visit(key, line); err != nil {
			return err
		}
	}
}
