# Writes to answer.json the triangles of course.glb, and the path of a ball in each of trials.json on the exported scene.
extends SceneTree

const RADIUS = 0.0215
const TICKS = 720

var balls = []
var answer = {"triangles": 0, "bodies": [], "paths": []}
var tick = 0


func _initialize():
	var whole = load("res://course.glb").instance()
	for node in under(whole):
		if node is MeshInstance:
			for i in node.mesh.get_surface_count():
				answer.triangles += node.mesh.surface_get_array_index_len(i) / 3
	whole.free()

	var course = load("res://preset/course.glb").instance()
	for node in under(course):
		if node is StaticBody:
			answer.bodies.append(node.name)
	root.add_child(course)
	var file = File.new()
	file.open("res://trials.json", File.READ)
	for trial in parse_json(file.get_as_text()):
		add_ball(trial.from, trial.velocity)


func under(node):
	var all = [node]
	for child in node.get_children():
		all += under(child)
	return all


func add_ball(from, velocity):
	var ball = RigidBody.new()
	var shape = CollisionShape.new()
	shape.shape = SphereShape.new()
	shape.shape.radius = RADIUS
	ball.add_child(shape)
	ball.mass = 0.046
	ball.continuous_cd = true
	ball.collision_layer = 0 # so that the balls pass through each other
	ball.physics_material_override = PhysicsMaterial.new()
	ball.physics_material_override.bounce = 0.5
	ball.translation = Vector3(from[0], from[1], from[2])
	ball.linear_velocity = Vector3(velocity[0], velocity[1], velocity[2])
	root.add_child(ball)
	balls.append(ball)
	answer.paths.append([])


func _iteration(_delta):
	tick += 1
	for i in balls.size():
		var p = balls[i].translation
		answer.paths[i].append([p.x, p.y, p.z])
	if tick == TICKS:
		var file = File.new()
		file.open("res://answer.part", File.WRITE)
		file.store_string(to_json(answer))
		file.close()
		Directory.new().rename("res://answer.part", "res://answer.json")
	return tick >= TICKS
