package hole

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
)

// Write writes the file's name and holes in the hole format, with every digit that Parse needs to
// read the same numbers back. It writes nothing if a hole fails Validate.
func Write(w io.Writer, f File) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	if !validName(f.Name) {
		return fmt.Errorf("a course's name is UTF-8 of at most %d characters, with no control characters", maxNameLength)
	}
	for i, h := range f.Holes {
		if err := h.Validate(); err != nil {
			return fmt.Errorf("hole %d: %w", i+1, err)
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "course %s %d\n", quote(f.Name), len(f.Holes))
	for _, h := range f.Holes {
		h.write(out)
	}
	return out.Flush()
}

func (h Hole) write(out *bufio.Writer) {
	fmt.Fprint(out, "\nbegin_hole\n")
	if h.Name != "" {
		fmt.Fprintf(out, "name %s\n", quote(h.Name))
	}
	if h.Par != 0 {
		fmt.Fprintf(out, "par %d\n", h.Par)
	}
	fmt.Fprintf(out, "tee %d%s\ncup %d%s\n", h.TeeTile, points(h.Tee), h.CupTile, points(h.Cup))
	for _, t := range h.Tiles {
		fmt.Fprintf(out, "tile %d %d%s   %s\n", t.ID, len(t.Vertices), points(t.Vertices...), strings.Trim(fmt.Sprint(t.Neighbours), "[]"))
	}
	for _, t := range h.Tiles {
		switch t.Surface {
		case Grass:
		case Transporter:
			fmt.Fprintf(out, "surface %d %s %d\n", t.ID, t.Surface, t.Target)
		default:
			fmt.Fprintf(out, "surface %d %s\n", t.ID, t.Surface)
		}
	}
	for _, t := range h.Tiles {
		if len(t.Pipe) > 0 {
			fmt.Fprintf(out, "pipe %d %d%s\n", t.ID, len(t.Pipe), points(t.Pipe...))
		}
	}
	for _, l := range h.Ledges {
		fmt.Fprintf(out, "ledge%s\n", points(l.From, l.To))
	}
	for _, o := range h.Objects {
		o.write(out)
	}
	fmt.Fprint(out, "end_hole\n")
}

func (o Object) write(out *bufio.Writer) {
	fmt.Fprint(out, "begin_object\n")
	if o.Kind != "" {
		fmt.Fprintf(out, "kind %s\n", quote(o.Kind))
	}
	for _, f := range o.Faces {
		fmt.Fprintf(out, "poly %d%s   %s\n", len(f.Vertices), points(f.Vertices...), spell(f.Colour[:]...))
	}
	fmt.Fprintf(out, "bbox %d%s\n", len(o.Outline), points(o.Outline...))
	for _, id := range o.Tiles {
		fmt.Fprintf(out, "intersect %d\n", id)
	}
	if m := o.Movement; m != nil {
		timing := []float64{m.Period, m.Phase}
		if m.Kind != Turn {
			timing = append(timing, m.Amplitude)
		}
		fmt.Fprintf(out, "transformation %s %s%s\n", m.Kind, spell(timing...), points(m.Pivot, m.Axis))
	}
	fmt.Fprint(out, "end_object\n")
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// points spells points with two spaces before each.
func points(all ...geom.Vec3) string {
	var s strings.Builder
	for _, p := range all {
		s.WriteString("  " + spell(p.X, p.Y, p.Z))
	}
	return s.String()
}

func spell(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, v := range numbers {
		words[i] = strconv.FormatFloat(v+0, 'f', -1, 64) // adding 0 turns a negative zero into a plain one
	}
	return strings.Join(words, " ")
}
