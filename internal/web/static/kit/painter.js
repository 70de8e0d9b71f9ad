// Draws a frame.

import { Batch, boundingPlanes, vertexColourLocation } from "./batch.js";
import { daylight, noiseTile } from "./daylight.js";
import { cover, drawOn, Program, Store } from "./gpu.js";
import { MarkPainter } from "./marks.js";
import * as shaders from "./shaders.js";
import { Shadows } from "./shadows.js";
import { scale } from "./vector.js";

/** @import { Material, Model, Texture } from "./glb.js" */
/** @import { Uniforms } from "./gpu.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Mark } from "./marks.js" */

/** Groups that hide others come first, so that what they hide is never shaded. */
const groupOrder = ["plants", "props", "holes", "walkways", "structures", "woods", "terrain", "skyline", "water"];

/** @type {(part: {material: Material}) => number} Is 1 for foam, which is drawn after the water that it lies on, and else 0. */
const layerOf = ({ material }) => Number(!!material.flow && !material.normalMap);

export class Painter {
  #gl;
  #programs;
  #marks;
  #noiseTile;
  #store;
  #anisotropy;
  /** @type {{batches: Batch[], parts: Batch["parts"], materials: Map<Material, Uniforms>, shadows: Shadows, light: ReturnType<typeof daylight>} | null} */
  #scene = null;
  /** Whether the last frame had moving water in it. */
  sawWater = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} frugal Whether to spare a GPU that is known to be slow.
   */
  constructor(gl, frugal) {
    this.#gl = gl;
    this.#anisotropy = frugal ? 2 : 16;
    this.#programs = {
      depth: new Program(gl, shaders.depth), skyOcclusion: new Program(gl, shaders.skyOcclusion),
      surface: new Program(gl, shaders.surface), backdrop: new Program(gl, shaders.backdrop),
    };
    this.#marks = new MarkPainter(gl);
    this.#noiseTile = new Store(gl).picture({ image: noiseTile(), wrap: gl.REPEAT }, gl.RGBA8, this.#anisotropy);
    this.#store = new Store(gl);
    gl.vertexAttrib4f(vertexColourLocation, 1, 1, 1, 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * Puts a model on the GPU in place of the last.
   * @param {Model} model
   * @param {number} shadowSide Texels.
   */
  show(model, shadowSide) {
    const store = this.#store;
    store.free();
    const batches = model.meshes.map((mesh) => new Batch(store, mesh));
    batches.sort((a, b) => groupOrder.indexOf(a.mesh.group) - groupOrder.indexOf(b.mesh.group));
    const byMaterial = new Map(batches.flatMap((batch) => batch.parts).map(({ material }) => [material, /** @type {Batch["parts"]} */ ([])]));
    for (const part of batches.flatMap((batch) => batch.parts)) byMaterial.get(part.material)?.push(part);
    /** @type {Map<Texture, WebGLTexture>} */
    const uploaded = new Map();
    this.#scene = {
      batches, parts: [...byMaterial.values()].flat().sort((a, b) => layerOf(a) - layerOf(b)), light: daylight(model),
      materials: new Map([...byMaterial.keys()].map((material) => [material, this.#uniformsOf(material, uploaded)])),
      shadows: new Shadows(store, this.#programs, model, batches, shadowSide),
    };
  }

  /** @type {(material: Material, uploaded: Map<Texture, WebGLTexture>) => Uniforms} */
  #uniformsOf({ texture, normalMap, occlusion, flow, ...factors }, uploaded) {
    /** @type {(source: Texture | undefined, format: number) => WebGLTexture} */
    const map = (source, format) => {
      if (!source) return this.#noiseTile; // it isn't read, but something must be bound
      const made = uploaded.get(source) ?? this.#store.picture(source, format, this.#anisotropy);
      uploaded.set(source, made);
      return made;
    };
    const { SRGB8_ALPHA8, RGBA8, REPEAT } = this.#gl;
    return {
      ...factors, flow: flow ?? [0, 0], flows: !!flow, scrolls: texture?.wrap === REPEAT,
      textured: !!texture, bumped: !!normalMap, occluded: !!occlusion,
      colourMap: map(texture, SRGB8_ALPHA8), normalMap: map(normalMap, RGBA8), occlusionMap: map(occlusion, RGBA8),
    };
  }

  /**
   * @param {Lens} lens
   * @param {Mark[]} marks
   * @param {number} time Seconds, for water and clouds. What has a track is drawn as its graph has posed it.
   * @param {boolean} draft Whether to leave out the woods, and keep the near shadow map where it is.
   * @param {boolean} motion Whether the shadows of moving things must follow them.
   */
  draw(lens, marks, time, draft, motion) {
    if (!this.#scene) return;
    const gl = this.#gl, { batches, parts, materials, shadows, light } = this.#scene, { surface, backdrop } = this.#programs;
    if (!draft) shadows.follow(lens);
    shadows.update(motion);
    const rows = lens.rows(), planes = boundingPlanes(rows), focal = lens.focal * gl.drawingBufferHeight / lens.height;
    for (const batch of batches) batch.cull(planes, (instance) => instance.serves(lens.eye, focal));
    const seen = parts.filter((part) => part.batch.count > 0 && !(draft && part.batch.mesh.group === "woods"));
    const shared = { ...light, ...shadows.uniforms, view: rows.flat(), eye: lens.eye, time };
    /** @param {boolean} blend */
    const drawParts = (blend) => {
      surface.use(shared);
      let last = null;
      for (const { material, draw } of seen.filter((part) => part.material.blend === blend)) {
        if (material !== last) {
          surface.use(materials.get(material) ?? {});
          gl[material.twoSided ? "disable" : "enable"](gl.CULL_FACE);
        }
        draw();
        last = material;
      }
    };

    drawOn(gl, null);
    drawParts(false);
    backdrop.use({
      ...shared, noiseTile: this.#noiseTile, corner: lens.through(0, lens.height),
      across: scale(lens.right, lens.width / lens.focal), upward: scale(lens.up, lens.height / lens.focal),
    });
    cover(gl);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    drawParts(true);
    this.#marks.draw(marks, lens, light.towards);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    this.sawWater = seen.some((part) => part.material.flow);
  }
}
