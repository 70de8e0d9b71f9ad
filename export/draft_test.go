package export

import (
	"image"
	"math"
	"testing"
	"time"
)

func TestADraftLooksLikeThePicture(t *testing.T) {
	c := staged(t).course
	draw := func(o PictureOptions) *image.RGBA {
		img, err := Picture(t.Context(), c, o)
		if err != nil {
			t.Fatal(err)
		}
		return img
	}
	// The top view has one angle. That of an overview depends on what the plants hide.
	draft := draw(PictureOptions{Draft: true, View: "top"})
	if size := draft.Rect.Size(); size != image.Pt(480, 270) {
		t.Fatalf("it is %v", size)
	}
	levelsFrom := func(o PictureOptions) (mean float64) {
		for i, level := range draw(o).Pix {
			mean += math.Abs(float64(level)-float64(draft.Pix[i])) / float64(len(draft.Pix))
		}
		return mean
	}
	same, other := levelsFrom(PictureOptions{Width: 480, Height: 270, View: "top"}), levelsFrom(PictureOptions{Draft: true})
	if same > other/3 {
		t.Errorf("it is %.1f levels from the full picture, and %.1f from another view", same, other)
	}
}

// BenchmarkDraft reports how many times as fast as a preview a draft is drawn.
func BenchmarkDraft(b *testing.B) {
	c := staged(b).course
	var spent [2]time.Duration
	for b.Loop() {
		for i, draft := range []bool{false, true} {
			start := time.Now()
			if _, err := Picture(b.Context(), c, PictureOptions{Draft: draft}); err != nil {
				b.Fatal(err)
			}
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "x-full")
}
