package batch

import (
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
)

// A Preview is export.PictureOptions as a batch stores them, so that either can change without the other.
type Preview struct {
	View        string    `json:"view,omitzero"`
	Time        float64   `json:"time,omitzero"`
	Eye         geom.Vec3 `json:"eye,omitzero"`
	Target      geom.Vec3 `json:"target,omitzero"`
	FieldOfView float64   `json:"field_of_view,omitzero"`
	Width       int       `json:"width,omitzero"`
	Height      int       `json:"height,omitzero"`
	Hour        float64   `json:"hour,omitzero"`
	Fine        bool      `json:"fine,omitzero"`
	Draft       bool      `json:"draft,omitzero"`
}

// PreviewOf returns the stored form of a picture's options.
func PreviewOf(o export.PictureOptions) Preview {
	return Preview{o.View, o.Time, o.Eye, o.Target, o.FieldOfView, o.Width, o.Height, o.Hour, o.Fine, o.Draft}
}

func (p Preview) options() export.PictureOptions {
	return export.PictureOptions{
		View: p.View, Time: p.Time, Eye: p.Eye, Target: p.Target, FieldOfView: p.FieldOfView,
		Width: p.Width, Height: p.Height, Hour: p.Hour, Fine: p.Fine, Draft: p.Draft,
	}
}
