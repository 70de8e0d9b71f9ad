// Reads the GLB files that our own encoder writes. It is no general importer: it relies on packed
// buffers, and on the extras that the encoder gives to samplers and to levels of detail.

import { fades, pixelsOf } from "./cutout.js";
import { finestInstances, Graph } from "./graph.js";
import { Parcel } from "./parcel.js";
import { mapPoint } from "./pose.js";
import { corners, extent, scale } from "./vector.js";

/** @import { Vec } from "./vector.js" */
/** @import { Light } from "./daylight.js" */
/** @import { FlightData } from "./flight.js" */
/** @import { Instance, Node } from "./graph.js" */
/** @import { Landmark } from "./landmark.js" */
/** @import { Channel } from "./pose.js" */
/** @typedef {{number: number, name: string, par: number, tee: Vec, cup: Vec, line: Vec[], corners: Vec[]}} Hole */
/** @typedef {{name: string, size: number[], gate: {position: Vec, inward: number[], kiosk: number[][]}, holes: Hole[], landmarks: Landmark[]}} Course */
/** @typedef {{clearness: number, ground: Vec, level: number}} Horizon */
/** @typedef {{min: number[], cell: number[], side: number, heights: Float32Array}} Land */
/** @typedef {{key: string, image: ImageBitmap, wrap: number, pixels?: ImageData}} Texture key names its content. Only that of a cut-out has pixels. */
/**
 * @typedef {object} Material
 * @property {number[]} colour
 * @property {Texture} [texture]
 * @property {Texture} [normalMap]
 * @property {Texture} [occlusion]
 * @property {Texture} [roughnessMap]
 * @property {Texture} [emissiveMap]
 * @property {number} normalRepeat
 * @property {number} roughness
 * @property {number} metallic
 * @property {Vec} emissive
 * @property {Vec} nightGlow It is added to emissive as night falls.
 * @property {number} cutoff Over 0 for a cut-out.
 * @property {boolean} frays Whether it is a cut-out whose outline its vertices' alphas shape.
 * @property {boolean} blend
 * @property {boolean} twoSided
 * @property {boolean} solid Whether no light comes through it, though it has two sides.
 * @property {number[]} [flow] The velocity of water's patterns, in UV units a second.
 */
/** @typedef {Float32Array | Uint8Array | Uint16Array | Uint32Array} Numbers */
/** @typedef {{material: Material, attributes: Record<string, Numbers>, indices: Numbers}} Part */
/** @typedef {{key: string, group: string, parts: Part[], box: Vec[], instances: Instance[]}} Mesh key names its arrays' content, and group its root node. */
/**
 * @typedef {object} Model
 * @property {Parcel} parcel
 * @property {Mesh[]} meshes
 * @property {Graph} graph
 * @property {Texture[]} textures
 * @property {{low: Vec, high: Vec}} bounds Of all but the woods and the skyline, at time 0.
 * @property {Course} course
 * @property {Horizon} horizon
 * @property {Light} light What it is shown in.
 * @property {Light} ownLight That of its theme's hour.
 * @property {ImageData} noise The pattern of the clouds, the moon and the plain.
 * @property {Land} land
 * @property {FlightData | null} flight
 */

/**
 * @param {ArrayBuffer} file
 * @param {Model | null} last The model that the server was told of. The two share what they have in common.
 * @returns {Promise<Model>}
 */
export async function readGLB(file, last) {
  const parcel = new Parcel(file, last?.parcel), { gltf } = parcel;
  /** @type {(index: number) => Numbers} */
  const numbers = (index) => {
    const { bufferView, componentType } = gltf.accessors[index];
    const { FLOAT, UNSIGNED_INT, UNSIGNED_BYTE } = WebGL2RenderingContext;
    if (componentType === UNSIGNED_BYTE) return parcel.bytes(bufferView);
    const Kind = componentType === FLOAT ? Float32Array : componentType === UNSIGNED_INT ? Uint32Array : Uint16Array;
    const { buffer, byteOffset, byteLength } = parcel.bytes(bufferView);
    return new Kind(buffer, byteOffset, byteLength / Kind.BYTES_PER_ELEMENT);
  };
  const textures = await readTextures(parcel, last?.textures ?? []);
  const materials = gltf.materials.map((/** @type {any} */ m) => readMaterial(m, textures));
  /** @type {Mesh[]} */
  const meshes = gltf.meshes.map((/** @type {any} */ m) => readMesh(m, gltf, numbers, materials));
  for (const part of meshes.flatMap((mesh) => mesh.parts).filter(({ material }) => material.cutoff > 0)) {
    const { texture } = part.material;
    part.material.frays ||= fades(part);
    if (texture) texture.pixels ??= pixelsOf(texture.image);
  }
  const graph = new Graph(readNodes(gltf, meshes, readMotion(gltf, numbers)));
  const onSite = meshes.filter((m) => !["woods", "skyline"].includes(m.group));
  const bounds = extent(onSite.flatMap((m) => finestInstances(m).flatMap((at) => m.box.map((p) => mapPoint(at.matrix, p)))));
  return { parcel, meshes, graph, textures, bounds, ...readCargo(parcel) };
}

/** @type {(parcel: Parcel) => Pick<Model, "course" | "horizon" | "light" | "ownLight" | "noise" | "land" | "flight">} */
function readCargo(parcel) {
  const { horizon, light, land } = parcel.gltf.scenes[0].extras;
  const [course, flight] = ["course", "flight"].map((name) => JSON.parse(new TextDecoder().decode(parcel.bulk(name))));
  if (light.volume) Object.assign(light.volume, { ambient: parcel.bulk("ambient"), glow: parcel.bulk("glow") });
  return {
    course, flight, horizon, light, ownLight: light,
    noise: squareImage(parcel.bulk("noise")), land: { ...land, heights: new Float32Array(parcel.bulk("land").buffer) },
  };
}

/** @type {(parcel: Parcel, known: Texture[]) => Promise<Texture[]>} Decodes only the images that are new. */
function readTextures(parcel, known) {
  const { textures = [], images, samplers, bufferViews } = parcel.gltf;
  const byKey = new Map(known.map((texture) => [texture.key, Promise.resolve(texture)]));
  return Promise.all(textures.map((/** @type {any} */ { source, sampler }) => {
    const { bufferView, mimeType } = images[source], wrap = samplers[sampler].wrapS, key = `${bufferViews[bufferView].name} ${wrap}`;
    if (!byKey.has(key)) {
      const file = new Blob([parcel.bytes(bufferView)], { type: mimeType });
      byKey.set(key, createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).then((image) => ({ key, image, wrap })));
    }
    return byKey.get(key);
  }));
}

/** @type {(rgba: Uint8Array) => ImageData} */
const squareImage = (rgba) => new ImageData(new Uint8ClampedArray(rgba), Math.sqrt(rgba.length / 4));

/** @type {(m: any, textures: Texture[]) => Material} */
function readMaterial(m, textures) {
  const pbr = m.pbrMetallicRoughness;
  return {
    colour: pbr.baseColorFactor ?? [1, 1, 1, 1],
    texture: textures[pbr.baseColorTexture?.index],
    normalMap: textures[m.normalTexture?.index],
    occlusion: textures[m.occlusionTexture?.index],
    roughnessMap: textures[pbr.metallicRoughnessTexture?.index],
    emissiveMap: textures[m.emissiveTexture?.index],
    normalRepeat: (m.normalTexture ?? m.occlusionTexture)?.extensions?.KHR_texture_transform.scale[0] ?? 1,
    roughness: pbr.roughnessFactor ?? 1,
    metallic: pbr.metallicFactor ?? 1,
    emissive: scale(m.emissiveFactor ?? [0, 0, 0], m.extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1),
    nightGlow: m.extras?.night_glow ?? [0, 0, 0],
    cutoff: m.alphaMode === "MASK" ? m.alphaCutoff ?? 0.5 : 0,
    frays: false,
    blend: m.alphaMode === "BLEND",
    twoSided: m.doubleSided ?? false,
    solid: m.extras?.solid ?? false,
    flow: m.extras?.flow,
  };
}

/** @type {(mesh: any, gltf: any, numbers: (accessor: number) => Numbers, materials: Material[]) => Mesh} */
function readMesh(mesh, { accessors, bufferViews }, numbers, materials) {
  /** @type {{attributes: Record<string, number>, indices: number, material: number}[]} */
  const primitives = mesh.primitives;
  const { low, high } = extent(primitives.map((p) => accessors[p.attributes.POSITION]).flatMap((a) => [a.min, a.max]));
  const parts = primitives.map((p) => ({
    material: materials[p.material],
    attributes: Object.fromEntries(Object.entries(p.attributes).map(([name, index]) => [name, numbers(index)])),
    indices: numbers(p.indices),
  }));
  const key = primitives.map((p) => [p.indices, ...Object.values(p.attributes)].map((i) => bufferViews[accessors[i].bufferView].name)).join(" ");
  return { key, group: "", parts, box: corners(low, high), instances: [] };
}

/** @type {(gltf: any, numbers: (accessor: number) => Numbers) => Channel[][]} Returns the channels of each node. */
function readMotion({ nodes, animations = [] }, numbers) {
  const byNode = nodes.map(() => []), motion = animations.find((/** @type {any} */ a) => a.name === "motion");
  for (const { sampler, target } of motion?.channels ?? []) {
    const { input, output, extras } = motion.samplers[sampler];
    byNode[target.node].push({ path: target.path, period: extras?.period, times: numbers(input), values: numbers(output) });
  }
  return byNode;
}

/** @type {(gltf: any, meshes: Mesh[], channels: Channel[][]) => Node[]} Returns the roots. */
function readNodes({ nodes, scenes }, meshes, channels) {
  /** @type {(index: number) => boolean} */
  const isLevel = (index) => nodes[index].extras?.lod !== undefined;
  /** @type {(index: number) => Node} */
  const read = (index) => {
    const { name = "", translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale: size = [1, 1, 1], mesh } = nodes[index];
    /** @type {number[]} */
    const children = nodes[index].children ?? [];
    const coarser = children.filter(isLevel).map((i) => ({ mesh: meshes[nodes[i].mesh], below: nodes[i].extras.below_pixels }));
    return {
      name, rest: { translation, rotation, scale: size }, channels: channels[index],
      levels: mesh === undefined ? [] : [{ mesh: meshes[mesh], below: Infinity }, ...coarser],
      children: children.filter((i) => !isLevel(i)).map(read),
    };
  };
  return scenes[0].nodes.map(read);
}
