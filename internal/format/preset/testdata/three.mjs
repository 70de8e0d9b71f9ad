// Prints, for each GLB file named, the triangles that three.js would draw and the mean of their corners,
// and where the animation "motion" has each moving node's axes at the TIMES. Last comes the way
// that the camera faces, a third of the way through the flight.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { argv, env } from "node:process";
import { pathToFileURL } from "node:url";

const loaderURL = pathToFileURL(createRequire(import.meta.url).resolve("three/addons/loaders/GLTFLoader.js"));
const { GLTFLoader } = await import(loaderURL);
const { AnimationClip, AnimationMixer, Matrix4, Texture, Vector3 } = await import(new URL("../../../build/three.module.js", loaderURL));

// Node has no decoder of images, so every texture is blank.
const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new Texture() }));
const answers = [];
for (const file of argv.slice(2)) {
	const { scene, animations, cameras } = await loader.parseAsync(new Uint8Array(await readFile(file)).buffer, "");
	const sum = new Vector3(), corner = new Vector3(), place = new Matrix4();
	let corners = 0;
	scene.updateMatrixWorld();
	scene.traverse((object) => {
		if (!object.isMesh) return;
		const { index, attributes } = object.geometry;
		for (let copy = 0; copy < (object.isInstancedMesh ? object.count : 1); copy++) {
			place.identity();
			if (object.isInstancedMesh) object.getMatrixAt(copy, place);
			place.premultiply(object.matrixWorld);
			for (const i of index.array) sum.add(corner.fromBufferAttribute(attributes.position, i).applyMatrix4(place));
			corners += index.count;
		}
	});
	const mixer = new AnimationMixer(scene), probes = [];
	mixer.clipAction(AnimationClip.findByName(animations, "motion")).play();
	for (const time of JSON.parse(env.TIMES)) {
		mixer.setTime(time);
		scene.updateMatrixWorld();
		scene.traverse(({ name, userData, matrixWorld }) => {
			if (!userData.movement) return;
			const axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => new Vector3(...axis).applyMatrix4(matrixWorld).toArray());
			probes.push({ node: name, time, axes });
		});
	}
	const flight = AnimationClip.findByName(animations, "flythrough"), ahead = new Vector3();
	if (flight) {
		mixer.clipAction(flight).play();
		mixer.setTime(flight.duration / 3);
		cameras[0].getWorldDirection(ahead);
	}
	answers.push({ ahead: ahead.toArray(), probes, triangles: corners / 3, mean: sum.divideScalar(corners).toArray() });
}
console.log("answer", JSON.stringify(answers));
