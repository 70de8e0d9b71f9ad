"""Keys some cameras, exports them, and prints where Blender itself has them, on frames and between."""

import json
import math
import os

import bpy
import numpy
from mathutils import Vector

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4 needs this name, which NumPy 1.24 lacks
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = 24, 1, 97


def add(name, lens=None, parent=None, **curves):
    data = lens and bpy.data.cameras.new(name + "_lens")
    o = bpy.data.objects.new(name, data)
    scene.collection.objects.link(o)
    o.parent = parent
    if lens:
        data.lens = lens
    for path, keys in curves.items():
        for frame, value in keys.items():
            setattr(o, path, value)
            o.keyframe_insert(path, frame=frame)
    return o


def export(name, objects, **options):
    for o in scene.objects:
        o.select_set(o in objects)
    bpy.ops.export_scene.gltf(filepath=os.path.abspath(name), use_selection=True, export_cameras=True, **options)


boom = add("boom", location={1: (2, -3, 0), 97: (-4, 1, 1)}, rotation_euler={1: (0, 0, 0), 97: (0.1, 0, 1.6)}, scale={1: (1, 1, 1), 97: (1.3, 1.3, 1.3)})
subject = add("subject", location={1: (0, 4, 0.5), 49: (3, 5, 1), 97: (-2, 6, 0)})
tracking = add("tracking", 35, boom, location={1: (6, -8, 2), 40: (3, -9, 5), 97: (-2, -6, 3)})
# Blender 3.4 samples a property only from its first key to its last, whatever a constraint does to it.
for frame in (scene.frame_start, scene.frame_end):
    tracking.keyframe_insert("rotation_euler", frame=frame)
constraint = tracking.constraints.new("TRACK_TO")
constraint.target, constraint.track_axis, constraint.up_axis = subject, "TRACK_NEGATIVE_Z", "UP_Y"
banking = add("banking", 20, location={1: (9, 9, 4), 49: (5, 2, 6), 97: (-3, 0, 2)}, rotation_euler={1: (1.3, 0.4, 2), 49: (0.05, 0, 2.5), 97: (1.5, -0.6, 3.4)})
curved = add("curved", 50, location={1: (0, -9, 2), 49: (4, -6, 5), 97: (9, 1, 3)})
curved.rotation_euler = (1.2, 0.2, 0.5)
export("sampled.glb", [boom, subject, tracking, banking], export_format="GLB", export_force_sampling=True)
export("curves.gltf", [curved], export_format="GLTF_SEPARATE", export_force_sampling=False)

poses = {}
for step in range(0, 96 * 4 + 1, 3):
    frame = 1 + step / 4
    scene.frame_set(int(frame), subframe=frame % 1)
    for o in (tracking, banking, curved):
        place = o.evaluated_get(bpy.context.evaluated_depsgraph_get()).matrix_world
        ahead, up = ((place.to_3x3() @ Vector(axis)).normalized() for axis in ((0, 0, -1), (0, 1, 0)))
        corner = o.data.view_frame(scene=scene)[0]
        ours = {name: [v.x, v.z, -v.y] for name, v in {"eye": place.translation, "ahead": ahead, "up": up}.items()}
        poses.setdefault(o.name, []).append({"time": (frame - 1) / 24, "fov": 2 * math.atan(abs(corner.y / corner.z)), **ours})
print("answer", json.dumps(poses))
