"""Runs after open_course.py. Prints where the scene's camera is on each frame, and what it sees."""

import json

import bpy
from mathutils import Vector

scene = bpy.context.scene
poses = []
for frame in range(scene.frame_start, scene.frame_end + 1):
    scene.frame_set(frame)
    place = scene.camera.matrix_world
    up = place.to_3x3() @ Vector((0, 1, 0))
    poses.append({"time": frame / scene.render.fps, "eye": list(place.translation), "up": list(up), "fov": scene.camera.data.angle_y})
print("answer", json.dumps(poses))
