"""Runs after open_course.py. Prints where the camera and the moving objects go, and what collides, and renders a frame."""

import json
import os

import bpy
from mathutils import Vector

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 6, False
scene.render.resolution_x, scene.render.resolution_y = 192, 108
scene.render.filepath = os.path.abspath("render.png")
passive = [o.name for o in scene.objects if o.rigid_body and o.rigid_body.type == "PASSIVE" and o.hide_render]
poses, probes = [], []
for frame in [*range(scene.frame_start, scene.frame_end, 47), scene.frame_end]:
    scene.frame_set(frame)
    place = scene.camera.matrix_world
    ahead = place.to_3x3() @ Vector((0, 0, -1))
    poses.append({"time": frame / scene.render.fps, "eye": list(place.translation), "ahead": list(ahead)})
    for o in scene.objects:
        if "_moving_" in o.name:
            # These are glTF's X, Y and Z, and the answer is in its axes too.
            points = [o.matrix_world @ Vector(axis) for axis in ((1, 0, 0), (0, 0, 1), (0, -1, 0))]
            probes.append({"node": o.name, "time": frame / scene.render.fps, "axes": [[p.x, p.z, -p.y] for p in points]})
scene.frame_set(int(os.environ["FRAME"]))
bpy.ops.render.render(write_still=True)
feet = {o.name: list(o.location) for o in scene.objects}
print("answer", json.dumps({"poses": poses, "passive": passive, "feet": feet, "probes": probes}))
