package svg

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

func TestOnlyWorldSpaceGoesThroughTheViewport(t *testing.T) {
	at := geom.Vec2{X: 12, Z: 19}
	items := []drawing.Item{
		drawing.Shape{Pen: drawing.Pen{Stroke: "#000000", Width: 0.5}, Path: drawing.Path{{Kind: drawing.Circle, Points: []geom.Vec2{at}, Radius: 1}}},
		drawing.Text{Text: "A", At: at, Size: 2},
	}
	got := string(Encode(&drawing.Drawing{
		Size:  geom.Vec2{X: 200, Z: 100},
		View:  drawing.Viewport{Area: geom.Rect{Max: geom.Vec2{X: 200, Z: 100}}, Centre: geom.Vec2{X: 10, Z: 20}, Scale: 100},
		Items: append(items, drawing.Group{ID: "ground", Space: drawing.World, Items: items}),
	}))
	const want = `<path stroke="#000000" stroke-width="0.5" d="M11 19a1 1 0 1 0 2 0a1 1 0 1 0 -2 0Z"/>
<text x="12" y="19.72" font-size="2">A</text>
<g id="ground">
<path stroke="#000000" stroke-width="0.5" d="M110 40a10 10 0 1 0 20 0a10 10 0 1 0 -20 0Z"/>
<text x="120" y="40.72" font-size="2">A</text>
</g>
</svg>
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `"><b>&amp;`
	var got struct {
		Title string `xml:"title"`
		Group struct {
			ID   string `xml:"id,attr"`
			Text string `xml:"text"`
		} `xml:"g"`
	}
	file := Encode(&drawing.Drawing{Title: text, Items: []drawing.Item{drawing.Group{ID: text, Items: []drawing.Item{drawing.Text{Text: text + "\x00"}}}}})
	if err := xml.Unmarshal(file, &got); err != nil || got.Title != text || got.Group.ID != text || got.Group.Text != text {
		t.Errorf("got %+v, %v", got, err)
	}
}
