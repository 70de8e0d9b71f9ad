// Draws a frame.

import { backdrop } from "./backdrop.js";
import { Batch, boundingPlanes, vertexColourLocation } from "./batch.js";
import { Bloom } from "./bloom.js";
import { Casters } from "./casters.js";
import { contactShadows } from "./contact.js";
import { daylight } from "./daylight.js";
import { cover, drawOn, Shelf, Store, Variants } from "./gpu.js";
import { Lamps } from "./lamps.js";
import { MarkPainter } from "./marks.js";
import { uploadMaterials } from "./materials.js";
import { depth, surface } from "./shaders.js";
import { Shadows } from "./shadows.js";
import { scale } from "./vector.js";

/** @import { Material, Model } from "./glb.js" */
/** @import { Uniforms } from "./gpu.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Mark } from "./marks.js" */
/**
 * @typedef {object} Scene A model on the GPU.
 * @property {Model} model
 * @property {Batch[]} batches
 * @property {Batch["parts"]} parts In the order of drawing.
 * @property {Map<Material, Uniforms>} materials
 * @property {Casters} casters
 * @property {number} shadowSide
 * @property {Uniforms} uniforms Those that no hour changes.
 */

/** Groups that hide others come first, so that what they hide is never shaded. */
const groupOrder = ["plants", "props", "holes", "walkways", "structures", "woods", "terrain", "skyline", "water"];

/** @type {(part: {material: Material}) => number} Is 1 for foam, which is drawn after the water that it lies on, and else 0. */
const layerOf = ({ material }) => Number(!!material.flow && !material.normalMap);

export class Painter {
  #gl;
  #frugal;
  #programs;
  #marks;
  #shelf;
  #sceneStore;
  #lightStore;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{uniforms: Uniforms, shadows: Shadows, lamps: Lamps | null} | null} */
  #light = null;
  /** @type {Bloom | null} */
  #bloom = null;
  #multisampled;
  /** Whether the last frame had moving water in it. */
  sawWater = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} frugal Whether to spare a GPU that is known to be slow.
   */
  constructor(gl, frugal) {
    this.#gl = gl;
    this.#frugal = frugal;
    this.#programs = { depth: new Variants(gl, depth), surface: new Variants(gl, surface), backdrop: new Variants(gl, backdrop) };
    this.#marks = new MarkPainter(gl);
    this.#shelf = new Shelf(gl);
    this.#sceneStore = new Store(gl);
    this.#lightStore = new Store(gl);
    this.#multisampled = gl.getParameter(gl.SAMPLES) > 1;
    gl.vertexAttrib4f(vertexColourLocation, 1, 1, 1, 1);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Whether another frame of the same view would be better than the last. */
  get unfinished() {
    return this.#light?.lamps?.unfinished ?? false;
  }

  /**
   * Puts a model on the GPU in place of the last. The meshes and textures that they share stay there.
   * @param {Model} model
   * @param {number} shadowSide Texels.
   */
  show(model, shadowSide) {
    const gl = this.#gl, store = this.#sceneStore, shelf = this.#shelf, anisotropy = this.#frugal ? 2 : 16;
    store.free();
    /** @type {Map<string, number>} Meshes may be alike but for their materials. */
    const alike = new Map();
    const batches = model.meshes.map((mesh) => {
      alike.set(mesh.key, (alike.get(mesh.key) ?? 0) + 1);
      return shelf.take(`${mesh.key} ${alike.get(mesh.key)}`, (own) => new Batch(own, mesh)).adopt(mesh);
    });
    batches.sort((a, b) => groupOrder.indexOf(a.mesh.group) - groupOrder.indexOf(b.mesh.group));
    const byMaterial = new Map(batches.flatMap((batch) => batch.parts).map(({ material }) => [material, /** @type {Batch["parts"]} */ ([])]));
    for (const part of batches.flatMap((batch) => batch.parts)) byMaterial.get(part.material)?.push(part);
    const materials = uploadMaterials(shelf, [...byMaterial.keys()], anisotropy);
    const casters = new Casters({ gl, depth: this.#programs.depth, materials }, batches);
    this.#scene = {
      model, batches, parts: [...byMaterial.values()].flat().sort((a, b) => layerOf(a) - layerOf(b)), materials, casters, shadowSide,
      uniforms: {
        noiseTile: shelf.take("noise", (own) => own.picture([model.noise], gl.REPEAT, gl.RGBA8, anisotropy)),
        ...contactShadows(store, shelf, model, casters, shadowSide / 2),
      },
    };
    shelf.sweep();
    this.relight();
  }

  /** Draws the sun's shadows of still things again. */
  reshadow() {
    this.#light?.shadows.redraw();
  }

  /** Takes up the light that the model now has. */
  relight() {
    if (!this.#scene) return;
    const store = this.#lightStore, { model, casters, shadowSide } = this.#scene, { lamps, bloom } = model.light;
    store.free();
    this.#bloom?.free();
    if (bloom > 0 && Bloom.possible(this.#gl)) this.#bloom ??= new Bloom(this.#gl);
    this.#light = {
      uniforms: daylight(store, model), shadows: new Shadows(store, model, casters, shadowSide),
      lamps: lamps.length > 0 ? new Lamps(store, model, casters, { shadowSide, frugal: this.#frugal }) : null,
    };
    // A device that can't compile the shaders fails here, while its page can still say so.
    this.#programs.surface.with({ ...this.#features(model, false), CUTOUT: false });
  }

  /** @type {(model: Model, draft: boolean) => {NIGHT: boolean, LAMPS: boolean, LINEAR: boolean}} */
  #features({ light }, draft) {
    return { NIGHT: light.dark > 0, LAMPS: light.lamps.length > 0, LINEAR: light.bloom > 0 && !!this.#bloom && !draft };
  }

  /**
   * @param {Lens} lens
   * @param {Mark[]} marks
   * @param {number} time Seconds, for water and clouds. What has a track is drawn as its graph has posed it.
   * @param {boolean} draft Whether to leave out the woods and the glow, and keep the shadow maps where they are.
   * @param {boolean} motion Whether the shadows of moving things must follow them.
   */
  draw(lens, marks, time, draft, motion) {
    if (!this.#scene || !this.#light) return;
    const gl = this.#gl, { model, batches, parts, uniforms } = this.#scene, { shadows, lamps } = this.#light;
    if (!draft) shadows.follow(lens);
    shadows.update(motion);
    lamps?.update(draft ? null : lens);
    const rows = lens.rows(), planes = boundingPlanes(rows), focal = lens.focal * gl.drawingBufferHeight / lens.height;
    for (const batch of batches) batch.cull(planes, (instance) => instance.serves(lens.eye, focal));
    const seen = parts.filter((part) => part.batch.count > 0 && !(draft && part.batch.mesh.group === "woods"));
    const shared = { ...uniforms, ...this.#light.uniforms, ...shadows.uniforms, ...lamps?.uniforms, view: rows.flat(), eye: lens.eye, time, focal };
    const features = this.#features(model, draft), bloom = features.LINEAR ? this.#bloom : null;

    if (bloom) bloom.begin();
    else drawOn(gl, null);
    this.#drawParts(seen.filter(({ material }) => !material.blend && !material.cutoff), { ...features, CUTOUT: false }, shared);
    gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    const leastCover = this.#multisampled ? 0.1 : 0.5;
    this.#drawParts(seen.filter(({ material }) => material.cutoff > 0), { ...features, CUTOUT: true }, { ...shared, leastCover });
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    this.#programs.backdrop.with(features).use({
      ...shared, corner: lens.through(0, lens.height),
      across: scale(lens.right, lens.width / lens.focal), upward: scale(lens.up, lens.height / lens.focal),
    });
    cover(gl);
    this.#overlay(() => this.#drawParts(seen.filter(({ material }) => material.blend), { ...features, CUTOUT: false }, shared));
    bloom?.finish(model.light.bloom);
    // Marks take no light and no glow, so a ball and its aim are as clear by night as by day.
    this.#overlay(() => this.#marks.draw(marks, lens, model.light.towards));
    this.sawWater = seen.some((part) => part.material.flow);
  }

  /** @type {(parts: Batch["parts"], features: Record<string, boolean>, shared: Uniforms) => void} */
  #drawParts(parts, features, shared) {
    if (parts.length === 0) return;
    const gl = this.#gl, program = this.#programs.surface.with(features);
    program.use(shared);
    let last = null;
    for (const { material, draw } of parts) {
      if (material !== last) {
        program.use(this.#scene?.materials.get(material) ?? {});
        gl[material.twoSided ? "disable" : "enable"](gl.CULL_FACE);
      }
      draw();
      last = material;
    }
  }

  /** @param {() => void} draw What it draws is blended, and hides nothing. */
  #overlay(draw) {
    const gl = this.#gl;
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    draw();
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }
}
