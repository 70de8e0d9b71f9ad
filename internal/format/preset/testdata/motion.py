"""Prints where Blender has the vertices of course.glb, with Y up, at each of the TIMES in its only animation."""

import json
import os

import bpy
import numpy

numpy.bool = bool  # for the importer of Blender 3.4
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="course.glb")
scene = bpy.context.scene
poses = []
for time in json.loads(os.environ["TIMES"]):
    frame, subframe = divmod(time * scene.render.fps, 1)
    scene.frame_set(int(frame), subframe=subframe)
    points = [o.matrix_world @ v.co for o in scene.objects if o.type == "MESH" for v in o.data.vertices]
    poses.append([[p.x, p.z, -p.y] for p in points])
print("answer", json.dumps(poses))
