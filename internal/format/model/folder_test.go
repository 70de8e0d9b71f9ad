package model

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// looseCard returns the card as a .gltf whose image has some URI.
func looseCard(uri string) []byte {
	return []byte(changed(`data:image/png;base64,PICTURE`, uri, `{"byteLength": 64}`, `{"byteLength": 64, "uri": "card.bin"}`))
}

func TestSideFilesAreFoundHoweverTheyAreSpelled(t *testing.T) {
	for uri, onDisk := range map[string]string{
		"maps/a%20leaf.png": "maps/a leaf.png", `maps\\leaf.png`: "maps/leaf.png", "./Maps/LEAF.PNG": "maps/leaf.png", "100%.png": "100%.png",
		"a%20b.png": "a%20b.png", "%C3%A9.png": "e\u0301.png", "maps/../leaf.png": "leaf.png",
	} {
		m, err := Read("oak", fstest.MapFS{
			"kit/card.gltf": {Data: append([]byte("\ufeff"), looseCard(uri)...)}, "kit/card.bin": {Data: cardVertices()},
			"kit/" + onDisk: {Data: cardPicture()}, "kit/other.png": {},
		}, "kit/card.gltf")
		if err != nil || m.Warnings != nil || m.Mesh.Parts[0].Material.NormalMap == nil {
			t.Fatalf("%s: %+v, %v", uri, m, err)
		}
		same(t, uri, m.Files, map[string][]byte{"card.gltf": m.Files["card.gltf"], "card.bin": cardVertices(), onDisk: cardPicture()})
	}
}

func TestNothingIsReadFromOutsideAModelsFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"leaf.png": {Data: cardPicture()}, "kit/card.bin": {Data: cardVertices()}}); err != nil {
		t.Fatal(err)
	}
	const outside = "outside its own folder"
	cases := map[string]string{
		"../leaf.png": outside, "%2e%2e/leaf.png": outside, `..\\leaf.png`: outside, "a/../../leaf.png": outside, `C:\\leaf.png`: outside,
		filepath.ToSlash(dir) + "/leaf.png": outside, "file:///leaf.png": outside, "https://example.invalid/leaf.png": outside,
	}
	if os.Symlink(filepath.Join("..", "leaf.png"), filepath.Join(dir, "kit", "link.png")) == nil { // Windows may not allow one
		cases["link.png"] = `"link.png", which is a link out`
	}
	path := filepath.Join(dir, "kit", "card.gltf")
	for uri, want := range cases {
		if err := os.WriteFile(path, looseCard(uri), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open("oak", path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", uri, err)
		}
	}
}

func TestAMissingBufferIsNamed(t *testing.T) {
	_, err := Read("oak", fstest.MapFS{"card.gltf": {Data: looseCard("leaf.png")}}, "card.gltf")
	same(t, "the error", fmt.Sprint(err), `its side file "card.bin" is missing`)
}

func TestAPathThatLeadsOutsideTakesTheFileOfItsNameBesideTheModel(t *testing.T) {
	for _, uri := range []string{`C:\\Users\\bob\\leaf card.png`, "/home/bob/leaf%20card.png", "../textures/leaf card.png"} {
		files := fstest.MapFS{"card.gltf": {Data: looseCard(uri)}, "card.bin": {Data: cardVertices()}, "leaf card.png": {Data: cardPicture()}}
		m, err := Read("oak", files, "card.gltf")
		if err != nil || m.Files["leaf card.png"] == nil || !strings.Contains(fmt.Sprint(m.Warnings), "beside it is used") {
			t.Errorf("%s gives %+v, %v", uri, m, err)
		}
	}
}

func TestATextureKeepsItsShape(t *testing.T) {
	for own, want := range map[image.Point]image.Point{{400, 100}: {512, 128}, {50, 100}: {256, 512}, {300, 290}: {512, 512}} {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rectangle{Max: own})); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadTexture("slabs", file.Bytes()); err != nil || got.Image.Rect.Size() != want {
			t.Errorf("an image of %v is not drawn at %v: %v", own, want, err)
		}
	}
}
