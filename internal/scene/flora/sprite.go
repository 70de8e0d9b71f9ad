package flora

import (
	"image"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A sprite is a cut-out texture. It is nearly grey, so that species share it and tint it. Each kind of
// foliage and of flower is the sprite of that name.
type sprite string

const (
	firSpray    sprite = "fir"
	palmFrond   sprite = "frond"
	fernFrond   sprite = "fern"
	paddleLeaf  sprite = "paddle"
	leafyStrand sprite = "strands"
	bareStrand  sprite = "bare_strands"
	grassBlades sprite = "grass"
	bareTwigs   sprite = "twigs"
	daisyHead   sprite = "daisy"
	flowerSpike sprite = "spike"
	seedSpike   sprite = "cattail"
	snowPatch   sprite = "snow"
)

// A spriteDesign is the size of a sprite in pixels, and the way to paint it.
type spriteDesign struct {
	width, height int
	paint         func(*canvas)
}

func spriteDesigns() map[sprite]spriteDesign {
	return map[sprite]spriteDesign{
		sprite(theme.Oval):     {256, 256, (*canvas).ovalSpray},
		sprite(theme.Small):    {256, 256, (*canvas).smallSpray},
		sprite(theme.Lobed):    {256, 256, (*canvas).lobedSpray},
		sprite(theme.Palmate):  {256, 256, (*canvas).palmateSpray},
		sprite(theme.Whorled):  {256, 256, (*canvas).whorledSpray},
		sprite(theme.Feathery): {256, 256, (*canvas).featherySpray},
		sprite(theme.Needles):  {256, 256, (*canvas).needleSpray},
		sprite(theme.Blossom):  {256, 256, (*canvas).blossomSpray},
		sprite(theme.Truss):    {128, 128, (*canvas).truss},
		sprite(theme.Mophead):  {128, 128, (*canvas).mophead},
		sprite(theme.Trumpet):  {128, 128, (*canvas).trumpet},
		sprite(theme.Berries):  {128, 128, (*canvas).berries},
		firSpray:               {256, 256, (*canvas).firSpray},
		palmFrond:              {256, 512, (*canvas).palmFrond},
		fernFrond:              {128, 256, (*canvas).fernFrond},
		paddleLeaf:             {128, 256, (*canvas).paddleLeaf},
		leafyStrand:            {128, 256, func(c *canvas) { c.strands(true) }},
		bareStrand:             {128, 256, func(c *canvas) { c.strands(false) }},
		grassBlades:            {256, 256, (*canvas).grass},
		bareTwigs:              {256, 256, (*canvas).twigs},
		daisyHead:              {128, 128, (*canvas).daisy},
		flowerSpike:            {64, 128, (*canvas).spike},
		seedSpike:              {64, 128, (*canvas).cattail},
		snowPatch:              {128, 128, (*canvas).snow},
	}
}

// sprite returns a sprite's texture, painting it on first use.
func (n *Nursery) sprite(s sprite) *mesh.Texture {
	return cached(&n.sprites, s, func() *mesh.Texture {
		design := spriteDesigns()[s]
		type key struct {
			sprite
			width, height int
		}
		k := key{s, n.textureSide(design.width), n.textureSide(design.height)}
		img := texture.CachedOne(k, func() *image.NRGBA {
			c := newCanvas(k.width, k.height, rng.New(0, string(s)))
			design.paint(c)
			return c.image()
		})
		return &mesh.Texture{Name: string(s) + "_cutout", Image: img, Clamp: true, Lossy: true}
	})
}
