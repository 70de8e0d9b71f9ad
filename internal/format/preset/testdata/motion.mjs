// Prints where three.js has the vertices of each GLB file named, at each of the TIMES in the animation "motion".
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { argv, env } from "node:process";
import { pathToFileURL } from "node:url";

const loaderURL = pathToFileURL(createRequire(import.meta.url).resolve("three/addons/loaders/GLTFLoader.js"));
const { GLTFLoader } = await import(loaderURL);
const { AnimationClip, AnimationMixer, Vector3 } = await import(new URL("../../../build/three.module.js", loaderURL));

const answers = [];
for (const file of argv.slice(2)) {
	const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(await readFile(file)).buffer, "");
	const mixer = new AnimationMixer(scene);
	mixer.clipAction(AnimationClip.findByName(animations, "motion")).play();
	answers.push(JSON.parse(env.TIMES).map((time) => {
		mixer.setTime(time);
		scene.updateMatrixWorld();
		return scene.getObjectsByProperty("isMesh", true).flatMap(({ geometry: { attributes: { position } }, matrixWorld }) =>
			Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrixWorld).toArray()));
	}));
}
console.log("answer", JSON.stringify(answers));
