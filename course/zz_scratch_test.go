package course

import (
	"fmt"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"
	"time"
)

func shade(f *terrain.Field, r geom.Rect, px float64) *image.RGBA {
	im := image.NewRGBA(image.Rect(0, 0, int(r.Size().X*px), int(r.Size().Z*px)))
	for y := range im.Rect.Dy() {
		for x := range im.Rect.Dx() {
			p := r.Min.Add(geom.Vec2{X: float64(x) / px, Z: float64(y) / px})
			s := f.Slope(p)
			h := f.At(p)
			l := min(1, max(0, geom.Vec3{X: -s.X * 2, Y: 1, Z: -s.Z * 2}.Unit().Dot(geom.Vec3{X: -1, Y: 1.2, Z: -1}.Unit())))
			if d := math.Abs(h*2-math.Round(h*2)) / 2; d < s.Len()/px/2 {
				l *= 0.8
			}
			im.Set(x, y, color.RGBA{uint8(l * min(255, max(0, 200+h*15))), uint8(l * 255), uint8(l * 170), 255})
		}
	}
	return im
}
func save(n string, im image.Image) {
	f, _ := os.Create("/tmp/scratch/terrain/" + n + ".png")
	png.Encode(f, im)
	f.Close()
}
func TestZLand(t *testing.T) {
	for _, th := range []string{"parkland", "alpine", "desert", "tropical"} {
		for seed := range int64(8) {
			j := &job{ctx: t.Context(), recipe: Recipe{Theme: th, Seed: seed}, course: &Course{Size: [2]float64{48, 36}, Gate: Gate{Position: geom.Vec3{Z: 18}, Inward: geom.Vec2{Z: -1}}}}
			t0 := time.Now()
			l, _ := j.landform()
			if err := j.raiseLand(l); err != nil {
				t.Fatal(err)
			}
			dt := time.Since(t0)
			lo, hi, sl, n, df := 1e9, -1e9, 0., 0., 0.
			for x := -24.; x < 24; x++ {
				for z := -18.; z < 18; z++ {
					p := geom.Vec2{X: x, Z: z}
					h := j.course.Ground.At(p)
					lo = min(lo, h)
					hi = max(hi, h)
					sl += j.course.Ground.Slope(p).Len()
					n++
					df += math.Abs(h - l.Eval2(x, z))
				}
			}
			fmt.Printf("%s range %.1f slope %.3f eroded %.3f %v\n", th, hi-lo, sl/n, df/n, dt)
			if seed < 2 {
				save(fmt.Sprint("l", seed, th), shade(j.course.Ground, j.course.Ground.Bounds(), 5))
			}
		}
	}
}
