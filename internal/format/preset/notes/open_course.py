"""Opens the course that lies beside this file, in a new scene.

Run `blender --python open_course.py`, or open this file in the Scripting workspace and run it.
"""

import json
import math
import os

import bpy
import numpy

FPS = 30  # the flythrough has a key for each frame
REPEATS = 1000  # the most that a strip takes
JUMP = 0.05  # frames in which the time jumps at a cut; Blender merges keys that are much closer
SUN = 4.4  # W/m², at which a render is as bright as the preview
SKYLIGHT_SATURATION = 0.5


def folder():
    text = getattr(bpy.context.space_data, "text", None)
    path = bpy.path.abspath(text.filepath) if text else __file__
    return os.path.dirname(os.path.abspath(path))


def load(name):
    """Imports a file, and returns its objects."""
    if "bool" not in vars(numpy):
        numpy.bool = bool  # the importer of Blender 3.4 needs this name, which NumPy 1.24 lacks
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=os.path.join(folder(), name))
    objects = [o for o in bpy.data.objects if o not in before]
    for o in objects:
        if track_of(o, "motion"):
            loop_motion(o.animation_data)
    return objects


def track_of(o, clip):
    """Returns the muted track in which the importer has put an object's part of a clip, or None."""
    return o.animation_data.nla_tracks.get(clip) if o.animation_data else None


def loop_motion(animation):
    """Plays an object's part of the animation "motion" over and over. The importer plays only a file's first, once."""
    animation.action = None
    for track in animation.nla_tracks:
        track.mute = False
        for strip in track.strips:
            strip.repeat = REPEATS


def time_motion(scene, shots):
    """Keeps "motion" to the scene's time in each of some shots, so that a ball passes what moves as it does in a film."""
    starts = [round(shot["start"] * FPS) for shot in shots]
    ends = [*(start - JUMP for start in starts[1:]), scene.frame_end + 1]
    for o in scene.objects:
        if track := track_of(o, "motion"):
            strip = track.strips[0]
            strip.use_animated_time = strip.use_animated_time_cyclic = True
            points = strip.fcurves.find("strip_time").keyframe_points
            for shot, start, end in zip(shots, starts, ends):
                first, rate = shot["scene_time"] * FPS % strip.action_frame_end, (shot["scene_end"] - shot["scene_time"]) / shot["seconds"]
                for frame in start, end:
                    points.insert(frame, first + (frame - start) * rate).interpolation = "LINEAR"


def cut_shots(scene, shots):
    """Lays the shots along the timeline in place of the flythrough, with a marker that cuts to each one's camera."""
    cameras, placed = {o.name.split(".")[0]: o for o in scene.objects if o.type == "CAMERA"}, set()
    for shot in shots:
        camera, start = cameras[shot["camera"]], round(shot["start"] * FPS)
        scene.timeline_markers.new(shot["clip"], frame=start).camera = camera
        for o in scene.objects:
            if imported := track_of(o, shot["clip"]):
                o.animation_data.action = None
                strip = o.animation_data.nla_tracks.new().strips.new(shot["clip"], start, imported.strips[0].action)
                strip.extrapolation = "HOLD_FORWARD" if o in placed else "HOLD"
                placed.add(o)
        for time, angle in shot.get("zoom", []):
            camera.data.angle_y = angle
            camera.data.keyframe_insert("lens", frame=start + time * FPS)
    scene.camera = cameras[shots[0]["camera"]]
    scene.frame_end = math.ceil((shots[-1]["start"] + shots[-1]["seconds"]) * FPS) - 1


def paint_sky(scene, light):
    """Shades from the plain below, through haze at the horizon, to the sky above."""
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    nodes, link = scene.world.node_tree.nodes, scene.world.node_tree.links.new
    background = next(n for n in nodes if n.type == "BACKGROUND")
    direction, axes = nodes.new("ShaderNodeTexCoord"), nodes.new("ShaderNodeSeparateXYZ")
    height, ramp = nodes.new("ShaderNodeMapRange"), nodes.new("ShaderNodeValToRGB")
    height.inputs[1].default_value = -1
    stops = ramp.color_ramp.elements
    stops[0].position, stops[0].color = 0.45, (*light["plain"], 1)
    stops[1].position, stops[1].color = 0.72, (*light["sky"], 1)
    stops.new(0.5).color = (*light["haze"], 1)
    link(direction.outputs["Generated"], axes.inputs[0])
    link(axes.outputs["Z"], height.inputs[0])
    link(height.outputs[0], ramp.inputs[0])
    # Clouds and haze make the light from a sky paler than its blue, so only the camera sees the full colour.
    ray, paling, colour = (nodes.new("ShaderNode" + kind) for kind in ("LightPath", "MapRange", "HueSaturation"))
    paling.inputs[3].default_value = SKYLIGHT_SATURATION
    link(ray.outputs["Is Camera Ray"], paling.inputs[0])
    link(paling.outputs[0], colour.inputs["Saturation"])
    link(ramp.outputs[0], colour.inputs["Color"])
    link(colour.outputs[0], background.inputs[0])
    for i, node in enumerate((ramp, height, axes, direction)):
        node.location = (-300 * (i + 1), 0)


def add_colliders(scene, name):
    objects = load(name)
    collection = bpy.data.collections.new("colliders")
    scene.collection.children.link(collection)
    for o in objects:
        for other in o.users_collection:
            other.objects.unlink(o)
        collection.objects.link(o)
    bpy.ops.rigidbody.world_add()
    world = scene.rigidbody_world
    world.collection = bpy.data.collections.new("rigid bodies")
    world.point_cache.frame_start, world.point_cache.frame_end = scene.frame_start, scene.frame_end
    for o in objects:
        if o.type == "MESH":
            world.collection.objects.link(o)
    bpy.context.view_layer.update()  # which gives each its rigid body
    for o in objects:
        o.display_type, o.hide_render = "WIRE", True
        if o.rigid_body:
            o.rigid_body.type, o.rigid_body.collision_shape, o.rigid_body.collision_margin = "PASSIVE", "MESH", 0
            o.rigid_body.kinematic = o.parent.animation_data is not None
    bpy.context.view_layer.layer_collection.children[collection.name].hide_viewport = True


def main():
    with open(os.path.join(folder(), "export.json"), encoding="utf-8") as file:
        facts = json.load(file)
    window = bpy.context.window or bpy.context.window_manager.windows[0]
    scene = window.scene = bpy.data.scenes.new("course")
    scene.render.fps = FPS  # first, since the importer turns seconds into frames by it
    scene.frame_start = 0  # and starts each strip of "motion" there
    scene.view_settings.view_transform = "Standard"
    if hasattr(scene, "cycles"):
        scene.cycles.transparent_max_bounces = 64  # with its own 8, a ray through a crown's leaves ends in black
    paint_sky(scene, facts["light"])
    for o in load(facts["scene"]):
        if o.type == "CAMERA" and "shots" not in facts:
            scene.camera = o
            scene.frame_end = math.ceil(facts["flythrough_seconds"] * FPS)
        elif o.type == "LIGHT" and o.data.type == "SUN":
            o.data.energy = SUN  # importers of different ages read lux differently
    if "shots" in facts:
        cut_shots(scene, facts["shots"])
    if "colliders" in facts:
        add_colliders(scene, facts["colliders"])
    if "shots" in facts:
        time_motion(scene, facts["shots"])
    elif start := facts.get("scene_time"):
        time_motion(scene, [{"start": 0, "seconds": 1, "scene_time": start, "scene_end": start + 1}])
    scene.frame_set(scene.frame_start)
    bpy.ops.object.select_all(action="DESELECT")


main()
