"""Prints the triangles that Blender imports from course.glb, with its default settings."""

import json

import bpy
import numpy

numpy.bool = bool  # for the importer of Blender 3.4
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="course.glb")
print("answer", json.dumps(sum(len(o.data.polygons) for o in bpy.data.objects if o.type == "MESH")))
