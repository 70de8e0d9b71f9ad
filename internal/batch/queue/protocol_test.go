package queue

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
)

// FuzzResult checks that a result which a batch would accept names no file outside its seed's folder,
// and travels unchanged.
func FuzzResult(f *testing.F) {
	order := batchtest.Plan("1").Order
	for _, result := range []batch.Result{
		{Record: batchtest.Record(1), Files: map[string][]byte{"preview.png": {1}, "data/a": {2}, "inputs/b/c": {3}}, Thumbnail: []byte{4}},
		batch.Failure(1, batch.GivenUp, "no luck"),
	} {
		data, err := encodeResult(result)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := decodeResult(data)
		if err != nil || order.Check(result, 1) != nil {
			return
		}
		for name := range result.Files {
			if !filepath.IsLocal(name) || filepath.Clean(name) != filepath.FromSlash(name) {
				t.Errorf("it names %q", name)
			}
		}
		if data, err = encodeResult(result); err != nil {
			t.Fatal(err)
		}
		back, err := decodeResult(data)
		if diff := cmp.Diff(result, back, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	})
}
