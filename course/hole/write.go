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
	for _, o := range h.Objects {
		fmt.Fprint(out, "begin_object\n")
		for _, f := range o.Faces {
			fmt.Fprintf(out, "poly %d%s   %s\n", len(f.Vertices), points(f.Vertices...), triple(f.Colour[0], f.Colour[1], f.Colour[2]))
		}
		fmt.Fprintf(out, "bbox %d%s\n", len(o.Outline), points(o.Outline...))
		for _, id := range o.Tiles {
			fmt.Fprintf(out, "intersect %d\n", id)
		}
		fmt.Fprint(out, "end_object\n")
	}
	fmt.Fprint(out, "end_hole\n")
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// points spells points with two spaces before each.
func points(all ...geom.Vec3) string {
	var s strings.Builder
	for _, p := range all {
		s.WriteString("  " + triple(p.X, p.Y, p.Z))
	}
	return s.String()
}

func triple(a, b, c float64) string {
	// Adding 0 turns a negative zero into a plain one.
	spell := func(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }
	return spell(a) + " " + spell(b) + " " + spell(c)
}
