package batch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSeedLists(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", "1-200": "1-200", "5,1-3,4": "1-5", " 9, 2 4\n": "2,4,9", "1 - 3": "1-3", "1 -3": "1-3", "1..3": "1-3", "1–3": "1-3", "2,2,": "2",
		"-3--1,0": "-3-0", "007": "7", "1-1000000": "1-1000000", "9223372036854775806-9223372036854775807": "9223372036854775806-9223372036854775807",
	} {
		if seeds, err := ParseSeeds(text); err != nil || seeds.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, seeds, err, want)
		}
	}
	for text, want := range map[string]string{
		",": "empty", "1-": "neither", "1-2-3": "neither", "1e3": "neither", "1.5": "neither", "9-2": "write 2-9", "1-5,000": "commas",
		"0-1000000": "limit", "1-600000,700001-1300000": "limit", "-9223372036854775808-9223372036854775807": "limit", "99999999999999999999": "too large",
	} {
		if seeds, err := ParseSeeds(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, %v; want an error with %q", text, seeds, err, want)
		}
	}
}

func TestShardsDealOutEverySeedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var items []string
		plain := map[int64]bool{}
		for range 1 + random.IntN(6) {
			first := random.Int64N(60) - 10
			last := first + random.Int64N(9)
			items = append(items, fmt.Sprintf("%d-%d", first, last))
			for seed := first; seed <= last; seed++ {
				plain[seed] = true
			}
		}
		seeds, err := ParseSeeds(strings.Join(items, ","))
		if err != nil || seeds.Len() != len(plain) {
			t.Fatalf("%v gives %v, %v", items, seeds, err)
		}
		count := 1 + random.IntN(5)
		want := make([][]int64, count)
		for i, seed := range slices.Sorted(maps.Keys(plain)) {
			if want[i%count] = append(want[i%count], seed); seeds.index(seed) != i {
				t.Fatalf("%v: %d is at %d, not %d", seeds, seed, seeds.index(seed), i)
			}
		}
		for i := range count {
			if got := slices.Collect(seeds.In(Shard{i + 1, count})); !slices.Equal(got, want[i]) {
				t.Fatalf("shard %d/%d of %v is %v, want %v", i+1, count, seeds, got, want[i])
			}
		}
	}
}

func FuzzSeeds(f *testing.F) {
	f.Add("1-200, 512 7..9,-3--1", "2/8")
	f.Add("9223372036854775806-9223372036854775807,-9223372036854775808", " 1 / 1")
	f.Fuzz(func(t *testing.T, list, part string) {
		seeds, err := ParseSeeds(list)
		if err != nil {
			return
		}
		if back, err := ParseSeeds(seeds.String()); err != nil || !slices.Equal(back, seeds) || seeds.Len() < 1 || seeds.Len() > maxSeeds {
			t.Fatalf("%d seeds are spelt %s, which reads as %v, %v", seeds.Len(), seeds, back, err)
		}
		shard, err := ParseShard(part)
		if err != nil || seeds.Len() > 1000 {
			return
		}
		i := shard.Number - 1
		for seed := range seeds.In(shard) {
			if seeds.index(seed) != i {
				t.Fatalf("shard %v of %v has %d for its seed number %d", shard, seeds, seed, i)
			}
			i += shard.Count
		}
	})
}
