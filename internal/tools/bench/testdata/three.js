// Draws course.glb through its own camera at 1280×720, with sun shadows and four samples a pixel.
import { AnimationMixer, Box3, Color, DirectionalLight, HemisphereLight, Scene, Sphere, Vector3, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const width = 1280, height = 720;
const { scene: course, cameras: [camera], animations: [flight] } = await new GLTFLoader().loadAsync("/course.glb");
const scene = new Scene().add(course, new HemisphereLight(0xdde8ff, 0x505040, 1));
scene.background = new Color(0x9cbbe0);
course.traverse((object) => {
	if (!object.isMesh) return;
	object.receiveShadow = true;
	object.castShadow = !object.material.transparent;
});

// The file's sun gives way to one whose shadow map covers the holes.
const given = course.getObjectByProperty("isDirectionalLight", true);
const { center, radius } = new Box3().setFromObject(course.getObjectByName("holes")).getBoundingSphere(new Sphere());
const sun = new DirectionalLight(given.color, given.intensity);
sun.position.copy(center).addScaledVector(given.getWorldDirection(new Vector3()), 2 * radius);
sun.target.position.copy(center);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
sun.shadow.normalBias = 0.03;
Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
given.removeFromParent();
scene.add(sun, sun.target);

const renderer = new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
renderer.setSize(width, height);
// Nothing that casts a shadow moves, so the map is drawn once.
Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false, needsUpdate: true });
document.body.append(renderer.domElement);
camera.aspect = width / height;
camera.updateProjectionMatrix();
const mixer = new AnimationMixer(course);
mixer.clipAction(flight).play();

const gl = renderer.getContext(), pixel = new Uint8Array(4);

/**
 * Draws some moments of the flight.
 * @param {number[]} moments seconds into it
 * @returns {number} the seconds that it took
 */
window.draw = (moments) => {
	const start = performance.now();
	for (const time of moments) {
		mixer.setTime(time);
		renderer.render(scene, camera);
		gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel); // waits for the frame
		if (renderer.info.render.triangles === 0) throw new Error(`nothing was drawn at ${time} s`);
	}
	return (performance.now() - start) / 1000;
};
