package gltf

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"hash/maphash"
	"image"
	"maps"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	// parcelsKnown is how many parcels back a page may be, and still be sent only what it lacks.
	parcelsKnown = 8
	bulkBytes    = 8 << 10 // in each view of some bulk data
)

// A Parcel is a scene for our own pages, in a GLB file whose buffer views are named by their content. A page that has
// an earlier parcel is sent only the views that it lacks. A parcel never changes.
type Parcel struct {
	text  []byte // the JSON
	views []namedView
	known []contents // its own, and those of the parcels before it
	packs *packs
}

type namedView struct {
	name string
	data []byte
}

// contents is the names of a parcel's views.
type contents struct {
	tag   string
	names map[string]bool
}

// Cargo is what travels with a scene.
type Cargo struct {
	Extras map[string]any
	// Bulk is data that is cut into views, so that only the pieces which change are sent again. The scene's extras
	// list those of each under "bulk".
	Bulk map[string][]byte
}

// packs is all that has been encoded for one parcel, by where its source lies in memory.
type packs struct {
	parts    map[partKey]*packedPart
	images   map[imageKey]*packedImage
	byPixels map[imageKey]*packedImage // for an image that was painted again, just as it was
	names    map[*byte]string          // of the data of those
}

type imageKey struct {
	image         *image.NRGBA
	pixels        uint64 // a hash of the image, in place of it
	lossy, relief bool
}

type packedImage struct {
	file     []byte
	mimeType string
	pixels   uint64
}

func newPacks() *packs {
	return &packs{map[partKey]*packedPart{}, map[imageKey]*packedImage{}, map[imageKey]*packedImage{}, map[*byte]string{}}
}

// nameOf returns the name that some content has as a view.
func nameOf(data []byte) string {
	const kept = 9 // bytes of the hash
	sum := sha256.Sum256(data)
	return base64.RawURLEncoding.EncodeToString(sum[:kept])
}

// Pack encodes a scene, with its levels of detail and [Options.AsDrawn]. What it shares with the scene of the last parcel,
// which may be nil, is not encoded again; so neither scene may change. cargo is called while the scene is being encoded.
func Pack(ctx context.Context, scene *mesh.Scene, last *Parcel, cargo func() (Cargo, error)) (*Parcel, error) {
	if last == nil {
		last = &Parcel{packs: newPacks()}
	}
	var (
		e    *encoder
		with Cargo
		errs [2]error
	)
	steps := [...]func(){func() { with, errs[0] = cargo() }, func() { e, errs[1] = packScene(ctx, scene, last.packs) }}
	if err := cmp.Or(parallel.For(ctx, len(steps), func(i int) { steps[i]() }), errs[0], errs[1]); err != nil {
		return nil, err
	}
	bulk := map[string][]int{}
	for _, name := range slices.Sorted(maps.Keys(with.Bulk)) {
		for piece := range slices.Chunk(with.Bulk[name], bulkBytes) {
			bulk[name] = append(bulk[name], e.addView(piece, 0))
		}
	}
	p, own := &Parcel{packs: e.packs}, contents{names: map[string]bool{}}
	for i, chunk := range e.chunks {
		view := namedView{data: chunk[len(chunk)-1]} // the pages read each view whole, so it has one run
		if view.name = e.packs.names[startOf(view.data)]; view.name == "" {
			view.name = nameOf(view.data)
		}
		e.doc.BufferViews[i].Name, own.names[view.name], p.views = view.name, true, append(p.views, view)
	}
	extras := map[string]any{"bulk": bulk}
	maps.Copy(extras, with.Extras)
	e.doc.Scenes[0].Extras = extras
	text, err := e.text()
	if err != nil {
		return nil, err
	}
	// The tag goes first, where a page finds it as it would any other property.
	own.tag = nameOf(text)
	p.text = slices.Concat([]byte(`{"extras":{"tag":"`+own.tag+`"},`), text[1:])
	p.known = append([]contents{own}, last.known[:min(len(last.known), parcelsKnown-1)]...)
	_, err = frame(p.text, e.size)
	return p, err
}

// startOf returns where some data lies in memory, or nil if it is empty.
func startOf(data []byte) *byte {
	if len(data) == 0 {
		return nil
	}
	return &data[0]
}

// packScene returns the encoder of a scene, with its images.
func packScene(ctx context.Context, scene *mesh.Scene, last *packs) (*encoder, error) {
	own := newPacks()
	if err := own.addParts(ctx, scene.Roots, last); err != nil {
		return nil, err
	}
	e, err := newEncoder(scene, Options{LODs: true, AsDrawn: true, packs: own}, nil)
	if err != nil {
		return nil, err
	}
	if err := own.addImages(ctx, e.images, last); err != nil {
		return nil, err
	}
	e.addImageViews()
	return e, nil
}

// addParts packs the parts of some nodes, at every level of detail.
func (p *packs) addParts(ctx context.Context, nodes []*mesh.Node, last *packs) error {
	var fresh []*mesh.Part
	var add func(m *mesh.Mesh)
	add = func(m *mesh.Mesh) {
		if m == nil {
			return
		}
		for _, part := range m.Parts {
			if len(part.Indices) == 0 {
				continue
			}
			key := keyOf(part)
			if _, met := p.parts[key]; !met {
				if p.parts[key] = last.parts[key]; p.parts[key] == nil {
					fresh = append(fresh, part)
				}
			}
		}
		for _, level := range m.LODs {
			add(level.Mesh)
		}
	}
	for n := range mesh.All(nodes) {
		add(n.Mesh)
	}
	packed := make([]*packedPart, len(fresh))
	err := parallel.For(ctx, len(fresh), func(i int) {
		packed[i] = packPart(fresh[i], fresh[i].Material.NormalMap != nil)
		for k := range packed[i].arrays {
			packed[i].arrays[k].name = nameOf(packed[i].arrays[k].data)
		}
	})
	if err != nil {
		return err
	}
	for i, part := range fresh {
		p.parts[keyOf(part)] = packed[i]
	}
	for _, part := range p.parts {
		for _, a := range part.arrays {
			p.names[&a.data[0]] = a.name
		}
	}
	return nil
}

var pixelSeed = maphash.MakeSeed()

// addImages gives each of some images its file.
func (p *packs) addImages(ctx context.Context, sources []imageSource, last *packs) error {
	packed, names, errs := make([]*packedImage, len(sources)), make([]string, len(sources)), make([]error, len(sources))
	keys := func(s imageSource, pixels uint64) (byPlace, byPixels imageKey) {
		return imageKey{s.painted.Image, 0, s.painted.Lossy, s.relief}, imageKey{nil, pixels, s.painted.Lossy, s.relief}
	}
	err := parallel.For(ctx, len(sources), func(i int) {
		s := &sources[i]
		byPlace, _ := keys(*s, 0)
		if packed[i] = last.images[byPlace]; packed[i] == nil {
			pixels := maphash.Bytes(pixelSeed, s.painted.Image.Pix) + uint64(s.painted.Image.Stride)
			_, byPixels := keys(*s, pixels)
			if packed[i] = last.byPixels[byPixels]; packed[i] == nil {
				errs[i] = s.compress(true, fineQuality)
				packed[i] = &packedImage{s.file, s.mimeType, pixels}
			}
		}
		s.file, s.mimeType = packed[i].file, packed[i].mimeType
		if names[i] = last.names[startOf(s.file)]; names[i] == "" {
			names[i] = nameOf(s.file)
		}
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return err
	}
	for i, s := range sources {
		byPlace, byPixels := keys(s, packed[i].pixels)
		p.images[byPlace], p.byPixels[byPixels], p.names[&s.file[0]] = packed[i], packed[i], names[i]
	}
	return nil
}

// Tag returns the name of the parcel's content, which the file has in its own extras.
func (p *Parcel) Tag() string { return p.known[0].tag }

// File returns the pieces of the parcel's file, for a page that has the parcel of some tag. If that is one that it knows,
// the views which the page has are left out of the buffer, and the rest close up. Otherwise the file is a whole GLB.
func (p *Parcel) File(have string) (pieces [][]byte, length int) {
	var held map[string]bool
	if i := slices.IndexFunc(p.known, func(c contents) bool { return c.tag == have }); i >= 0 {
		held = p.known[i].names
	}
	var zeros [3]byte
	for _, view := range p.views {
		if !held[view.name] {
			pieces = append(pieces, view.data, zeros[:padding(len(view.data))])
		}
	}
	head, _ := frame(p.text, totalLength(pieces)) // Pack has found that the whole fits
	pieces = append(head, pieces...)
	return pieces, totalLength(pieces)
}
