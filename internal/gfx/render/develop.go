package render

import (
	"context"
	"fmt"
	"image"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// MaxExposure is the most stops by which a picture can be made brighter or darker.
const MaxExposure = 10

// CheckExposure reports an exposure that is out of range.
func CheckExposure(stops float64) error {
	if !(stops >= -MaxExposure && stops <= MaxExposure) {
		return fmt.Errorf("the exposure must be from %d to %d stops, not %g", -MaxExposure, MaxExposure, stops)
	}
	return nil
}

// develop turns a frame's linear light into a picture, by way of the lens, the exposure and the tone curve.
func (f *frame) develop(ctx context.Context, shot Shot) (*image.RGBA, error) {
	if f.occlusion != nil {
		if err := f.occlusion.apply(ctx, &f.lens, f.hdr); err != nil {
			return nil, err
		}
	}
	if shot.Aperture != 0 {
		if err := f.defocus(ctx, shot); err != nil {
			return nil, err
		}
	}
	if f.light.Bloom > 0 {
		if err := bloom(ctx, f.hdr, f.width, f.height, f.light.Bloom); err != nil {
			return nil, err
		}
	}
	picture, gain := image.NewRGBA(image.Rect(0, 0, f.width, f.height)), float32(portable.Exp2(shot.Exposure))
	const band = 16 // rows
	return picture, parallel.For(ctx, (f.height+band-1)/band, func(i int) {
		from, to := i*band*f.width, min((i+1)*band, f.height)*f.width
		f.curves.toneMap(picture.Pix[4*from:4*to], f.hdr[from:to], gain)
	})
}
