"""Exports tree.glb as an artist might: two objects with transforms of their own, textured, 2.5 m tall."""

import bpy
import numpy

numpy.bool = bool  # for the exporter of Blender 3.4
bpy.ops.wm.read_factory_settings(use_empty=True)


def material(name, socket):
    m = bpy.data.materials.new(name)
    m.use_nodes = True
    nodes, link = m.node_tree.nodes, m.node_tree.links.new
    picture = nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.new(name + " map", 64, 64)
    picture.image.generated_type = "COLOR_GRID"
    source = picture
    if socket == "Normal":
        source = nodes.new("ShaderNodeNormalMap")
        link(picture.outputs["Color"], source.inputs["Color"])
    link(source.outputs[0], nodes["Principled BSDF"].inputs[socket])
    return m


bpy.ops.mesh.primitive_cylinder_add(vertices=8, radius=0.1, depth=1, location=(0, 0, 0.5))
trunk = bpy.context.object
trunk.data.materials.append(material("Bark", "Normal"))
bpy.ops.mesh.primitive_cone_add(vertices=12, radius1=0.5, depth=1, location=(0, 0, 1), rotation=(0, 0, 0.4))
crown = bpy.context.object
crown.parent, crown.scale = trunk, (-1.5, 1.5, 2)
leaves = material("Leaves", "Base Color")
leaves.blend_method = "CLIP"
crown.data.materials.append(leaves)
bpy.ops.export_scene.gltf(filepath="tree.glb")
print("answer", 0)
