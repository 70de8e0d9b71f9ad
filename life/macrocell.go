package life

import (
	"bytes"
	"image"
	"strconv"
)

// Golly's Macrocell format lists the nodes of a quadtree, children first, and shares equal ones.

const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	maxLevel  = 62 // the side of any larger square is too great for an int
	// maxNodes bounds the memory of the tree, in which two bytes of a file can ask for a node.
	maxNodes = 1 << 22
)

// A node is a square of side 2^level. Node 0 is an empty square of any level.
type node struct {
	level    int
	children [4]int32 // in reading order
	leaf     uint64   // a byte a row
	blocks   int      // how many its cells fill, saturating just past the limit
}

func (r *reader) readMacrocell() error {
	r.pattern.positioned = true
	nodes := []node{{}}
	for r.next() {
		var n node
		var err error
		switch {
		case len(r.line) == 0, r.startsWith("["):
			continue
		case r.startsWith("#"):
			if tag, text := r.comment(); tag == "#R" {
				err = r.setRule(text)
			} else if tag == "#G" {
				err = r.setGeneration(text)
			}
		case r.startsWith(".*$"):
			n, err = r.readLeaf()
		default:
			n, err = r.readBranch(nodes)
		}
		if err != nil {
			return err
		}
		if n.level > 0 {
			if len(nodes) > maxNodes {
				return r.fault(0, "the pattern is too large: it passes the limit of %d Macrocell nodes; save it as RLE", maxNodes)
			}
			nodes = append(nodes, n)
		}
	}
	root := len(nodes) - 1
	if nodes[root].blocks > maxBlocks {
		return r.fault(0, "%w", errTooLarge)
	}
	// Golly counts y upwards inside the tree, which leaves the root's middle at the top of row 1.
	half := 1 << nodes[root].level / 2
	return r.expand(nodes, root, image.Pt(-half, 1-half))
}

func (r *reader) readLeaf() (node, error) {
	n := node{level: leafLevel}
	x, y := 0, 0
	for i := len(r.line) - len(r.trimmed()); i < len(r.line); i++ {
		switch c := r.line[i]; {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return n, r.unexpected(i, "a Macrocell leaf has only dots, stars and $")
		case x >= leafSide || y >= leafSide:
			return n, r.fault(i, "a Macrocell leaf has only %d×%d cells", leafSide, leafSide)
		case c == '*':
			n.leaf |= 1 << (y*leafSide + x)
			n.blocks = 1
			x++
		default:
			x++
		}
	}
	return n, nil
}

func (r *reader) readBranch(nodes []node) (node, error) {
	var numbers [5]int
	fields := bytes.Fields(r.line)
	for i := range numbers {
		var err error
		if len(fields) == len(numbers) {
			numbers[i], err = strconv.Atoi(string(fields[i]))
		}
		if err != nil || len(fields) != len(numbers) {
			return node{}, r.fault(0, "a Macrocell node is five whole numbers: its level and its four quarters")
		}
	}
	n := node{level: numbers[0]}
	switch {
	case n.level <= leafLevel:
		return n, r.fault(0, "a node of level %d belongs to a multi-state pattern, and only two-state ones run", n.level)
	case n.level > maxLevel:
		return n, r.fault(0, "%w", errTooFar)
	}
	for i, child := range numbers[1:] {
		if child < 0 || child >= len(nodes) || child > 0 && nodes[child].level != n.level-1 {
			return n, r.fault(0, "%d is not an earlier node of level %d", child, n.level-1)
		}
		n.children[i] = int32(child)
		n.blocks = min(n.blocks+nodes[child].blocks, maxBlocks+1)
	}
	if n.level <= wordShift {
		n.blocks = min(n.blocks, 1)
	}
	return n, nil
}

// expand brings to life the cells of a node, given its top left corner.
func (r *reader) expand(nodes []node, index int, corner image.Point) (err error) {
	n := &nodes[index]
	switch {
	case n.blocks == 0:
	case n.level == leafLevel:
		yieldWord(n.leaf, 0, 0, func(bit image.Point) bool {
			err = r.fill(0, corner.X+bit.X%leafSide, corner.Y+bit.X/leafSide, 1)
			return err == nil
		})
	default:
		for i := 0; i < len(n.children) && err == nil; i++ {
			err = r.expand(nodes, int(n.children[i]), corner.Add(image.Pt(i%2, i/2).Mul(1<<(n.level-1))))
		}
	}
	return err
}
