"""Draws one outline on each layer, in each way that a DXF can, and prints where ezdxf says they lie."""
import json
import sys

import ezdxf
from ezdxf import disassemble, path
from ezdxf.math import Matrix44

X, Y = 556440.0, 5394932.0
BULGED = [(X, Y, 0), (X + 40, Y, 0.5), (X + 40, Y + 30, 0), (X + 20, Y + 30, -0.4), (X, Y + 20, 0.2)]
MIRRORED = {"extrusion": (0, 0, -1)}

doc = ezdxf.new("R2000", units=ezdxf.units.M)
model = doc.modelspace()


def on(layer, **more):
    return {"layer": layer, **more}


model.add_lwpolyline(BULGED, "xyb", close=True, dxfattribs=on("light"))
model.add_lwpolyline(BULGED + BULGED[:1], "xyb", dxfattribs=on("ends meet"))
model.add_lwpolyline(BULGED, "xyb", close=True, dxfattribs=on("mirrored", **MIRRORED))
model.add_lwpolyline([(0, 0), (30, 0), (0, 40)], close=True, dxfattribs=on("tilted", extrusion=(0.3, 0.2, 1), elevation=7))
model.add_polyline2d(BULGED, "xyb", close=True, dxfattribs=on("heavy"))
model.add_polyline3d([(x, y, 100 + 9 * b) for x, y, b in BULGED], close=True, dxfattribs=on("in space"))
model.add_circle((X, Y), 12, dxfattribs=on("Grundstück 池"))
model.add_circle((X, Y), 12, dxfattribs=on("mirrored circle", **MIRRORED))
model.add_ellipse((X, Y), (20, 9), 0.4, dxfattribs=on("ellipse"))
model.add_open_spline([(0, 0), (20, -5), (40, 10), (25, 35), (-10, 20), (0, 0)], dxfattribs=on("spline"))
model.add_rational_spline([(0, 0), (30, 0), (30, 30), (0, 30), (0, 0)], [1, 3, 0.5, 2, 1], degree=2, dxfattribs=on("rational"))
model.add_hatch(dxfattribs=on("hatch")).paths.add_polyline_path(BULGED)
edges = model.add_hatch(dxfattribs=on("hatch of edges")).paths.add_edge_path()
edges.add_line((0, 0), (40, 0))
edges.add_arc((40, 10), 10, -90, 90)
edges.add_line((40, 20), (25, 20))
edges.add_arc((20, 20), 5, 180, 360, ccw=False)
edges.add_line((15, 20), (0, 20))
edges.add_ellipse((0, 10), (0, 10), 0.5, 0, 180)

inner = doc.blocks.new("inner", base_point=(X, Y))
inner.add_lwpolyline(BULGED, "xyb", close=True)
doc.blocks.new("outer", base_point=(1, 2)).add_blockref("inner", (5, 5), {"rotation": 30, "xscale": 2, "yscale": 2})
model.add_blockref("outer", (X, Y), on("nested", rotation=70))
model.add_blockref("inner", (X, Y), on("flipped block", xscale=-1, rotation=20))
model.add_blockref("inner", (X, Y), on("mirrored block", rotation=20, **MIRRORED))

outlines = {}
for entity in model:
    drawn = next(disassemble.recursive_decompose([entity]))
    outlines[entity.dxf.layer] = [(p.x, p.y) for p in path.make_path(drawn, segments=16).flattening(0.001)]

# The same outline as lines and arcs, out of order, with one twice; and its mirror image, whose arcs point down.
pieces = list(model.query('*[layer=="light"]')[0].virtual_entities())
for layer, matrix in ("loose", Matrix44()), ("loose and mirrored", Matrix44.scale(-1, 1, 1)):
    for i in 3, 0, 2, 4, 1, 2:
        piece = pieces[i].copy().transform(matrix)
        piece.dxf.layer = layer
        model.add_entity(piece)
outlines["loose"], outlines["loose and mirrored"] = outlines["light"], outlines["mirrored"]

model.add_text("LOT 7", dxfattribs=on("light"))
doc.layout().add_circle((0, 0), 99, dxfattribs=on("light"))
doc.blocks.new("tree").add_circle((0, 0), 1)
model.add_blockref("tree", (X, Y), on("trees", xscale=3, yscale=3)).grid((1, 2), (0, 10))
model.add_point((X, Y + 20), on("trees"))
model.add_circle((X, Y + 20), 2, dxfattribs=on("trees"))
model.add_spline([(0, 0), (9, 0), (9, 9), (0, 0)], dxfattribs=on("fitted"))
doc.saveas(sys.argv[1] + "/all.dxf")
doc.saveas(sys.argv[1] + "/binary.dxf", fmt="bin")

old = ezdxf.new("R12")
old.modelspace().add_polyline2d(BULGED, "xyb", close=True, dxfattribs=on("heavy"))
old.saveas(sys.argv[1] + "/r12.dxf")
print(json.dumps(outlines))
