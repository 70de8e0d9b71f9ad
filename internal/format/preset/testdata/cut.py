"""Runs after open_course.py. Prints where the scene's camera is on each frame, and what it sees, and where the moving objects are."""

import json

import bpy
from mathutils import Vector

scene = bpy.context.scene
poses, probes = [], []
for frame in range(scene.frame_start, scene.frame_end + 1):
    scene.frame_set(frame)
    place = scene.camera.matrix_world
    up = place.to_3x3() @ Vector((0, 1, 0))
    poses.append({"time": frame / scene.render.fps, "eye": list(place.translation), "up": list(up), "fov": scene.camera.data.angle_y})
    for o in scene.objects:
        if "_moving_" in o.name:
            points = [o.matrix_world @ Vector(axis) for axis in ((1, 0, 0), (0, 0, 1), (0, -1, 0))]
            probes.append({"node": o.name, "time": frame / scene.render.fps, "axes": [[p.x, p.z, -p.y] for p in points]})
print("answer", json.dumps({"poses": poses, "probes": probes}))
