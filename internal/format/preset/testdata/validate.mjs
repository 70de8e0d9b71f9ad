// Prints, for each glTF file named, the errors and warnings of the Khronos validator.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { argv } from "node:process";

const { validateBytes } = createRequire(import.meta.url)("gltf-validator");
const faults = {};
for (const file of argv.slice(2)) {
	const externalResourceFunction = (uri) => readFile(path.join(path.dirname(file), uri));
	const { issues } = await validateBytes(await readFile(file), { externalResourceFunction, maxIssues: 0 });
	faults[file] = issues.messages.filter((m) => m.severity < 2).map((m) => `${m.code} at ${m.pointer}: ${m.message}`);
}
console.log("answer", JSON.stringify(faults));
