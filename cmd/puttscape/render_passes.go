package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

func passNames() []string { return []string{"depth", "normal", "id"} }

// passes reads --passes, and returns its names in their usual order.
func (c *call) passes() ([]string, error) {
	if !c.IsSet("passes") {
		return nil, nil
	}
	var asked []string
	for word := range strings.SplitSeq(c.String("passes"), ",") {
		name, err := oneOf("--passes", strings.TrimSpace(word), passNames())
		if err != nil {
			return nil, err
		}
		asked = append(asked, name)
	}
	return slices.DeleteFunc(passNames(), func(name string) bool { return !slices.Contains(asked, name) }), nil
}

// A passesResult names the files of a picture's passes.
type passesResult struct {
	Depth     string  `json:"depth,omitempty"`
	DepthUnit float64 `json:"depth_unit,omitempty"` // m
	Normal    string  `json:"normal,omitempty"`
	ID        string  `json:"id,omitempty"`
	Legend    string  `json:"legend"`
}

// A passLegend is the file that says how to read a picture's passes.
type passLegend struct {
	Eye       geom.Vec3         `json:"eye"`
	Target    geom.Vec3         `json:"target"`
	FOV       float64           `json:"fov"`                  // degrees
	DepthUnit float64           `json:"depth_unit,omitempty"` // m
	IDs       map[string]string `json:"ids,omitempty"`        // by the names of nodes
}

// pictureFiles are a picture's file and those of its passes. None takes its name until all are written.
type pictureFiles struct {
	passes []string
	paths  []string // the picture, each pass, and then the legend
	files  []*safefile.File
}

// createPictureFiles starts the files, so that a bad path is refused before any long work.
func createPictureFiles(path string, passes []string) (*pictureFiles, error) {
	p, stem := &pictureFiles{passes: passes, paths: []string{path}}, strings.TrimSuffix(path, filepath.Ext(path))
	for _, name := range passes {
		p.paths = append(p.paths, stem+"."+name+".png")
	}
	if len(passes) > 0 {
		p.paths = append(p.paths, stem+".passes.json")
	}
	for _, path := range p.paths {
		file, err := safefile.Create(path)
		if err != nil {
			p.discard()
			return nil, err
		}
		p.files = append(p.files, file)
	}
	return p, nil
}

func (p *pictureFiles) discard() {
	for _, file := range p.files {
		file.Discard()
	}
}

// write stores a picture, and its passes unless they are nil.
func (p *pictureFiles) write(picture image.Image, passes *export.Passes) (result *passesResult, err error) {
	if err := png.Encode(p.files[0], picture); err != nil {
		return nil, err
	}
	if passes != nil {
		if result, err = p.writePasses(passes); err != nil {
			return nil, err
		}
	}
	// The picture is last, so that whatever waits for it finds its passes there.
	for _, file := range slices.Backward(p.files) {
		if err := file.Commit(); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (p *pictureFiles) writePasses(passes *export.Passes) (*passesResult, error) {
	last := len(p.files) - 1
	result := &passesResult{Legend: p.paths[last]}
	legend := passLegend{Eye: passes.Eye, Target: passes.Target, FOV: passes.FieldOfView * 180 / math.Pi, IDs: map[string]string{}}
	for i, name := range p.passes {
		var img image.Image
		switch path := p.paths[1+i]; name {
		case "depth":
			img, result.Depth = passes.Depth, path
			result.DepthUnit, legend.DepthUnit = passes.DepthUnit, passes.DepthUnit
		case "normal":
			img, result.Normal = passes.Normal, path
		case "id":
			img, result.ID = passes.ID, path
			for node, id := range passes.Legend {
				legend.IDs[node] = fmt.Sprintf("#%02x%02x%02x", id.R, id.G, id.B)
			}
		}
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(p.files[1+i], img); err != nil {
			return nil, err
		}
	}
	return result, legend.write(p.files[last])
}

func (l passLegend) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(l)
}
