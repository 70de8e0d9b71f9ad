package mesh

// An AuthoredMaterial is a material as an artist's file has it, which may say more than a Material can.
// It is what an export writes, so long as the Material is unchanged.
type AuthoredMaterial struct {
	// JSON is the glTF object, with an *AuthoredTexture in the place of each texture's index.
	JSON       map[string]any
	Extensions []string // those that JSON uses
	// OwnUVs says that its textures are read at a part's AuthoredUVs.
	OwnUVs bool
	// NormalSet is the UV set of its normal map, or -1 if it has none.
	NormalSet int
	// Drawn is the Material that was made from it, with no Authored.
	Drawn Material
}

// An AuthoredTexture is an image file, and the glTF numbers of the way it is sampled.
type AuthoredTexture struct {
	Image                              *ImageFile
	MagFilter, MinFilter, WrapS, WrapT int
}

// An ImageFile is a PNG or a JPEG, byte for byte as it came.
type ImageFile struct {
	Name, MimeType string
	Data           []byte
}

// AsAuthored returns a part's material as its artist made it. It is nil if there is none, if the material has
// been changed since, or if the part has lost the UVs that go with it.
func (p *Part) AsAuthored() *AuthoredMaterial {
	if p.Material == nil || p.Material.Authored == nil {
		return nil
	}
	now, authored := *p.Material, p.Material.Authored
	now.Authored = nil
	if now != authored.Drawn || authored.OwnUVs && (p.AuthoredUVs == nil || len(p.AuthoredUVs[0]) != len(p.Positions)) {
		return nil
	}
	return authored
}
