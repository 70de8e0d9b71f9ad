// A Stage shows a course on a canvas. It draws only when something has changed.

import { Flight } from "./flight.js";
import { readGLB } from "./glb.js";
import { inPassage, keptOut } from "./landmark.js";
import { bearing, between, highestPitch, Lens, usualFov } from "./lens.js";
import { Pacer } from "./pacer.js";
import { download } from "./page.js";
import { Painter } from "./painter.js";
import { groundUnder, pickGround, pickMeshes } from "./pick.js";
import { showsMotion } from "./shadows.js";
import { clamp, distance, ease, plus, sub, unit } from "./vector.js";
import { chooseView } from "./viewpoint.js";

/** @import { Light } from "./daylight.js" */
/** @import { Shot } from "./flight.js" */
/** @import { Course, Hole, Model } from "./glb.js" */
/** @import { Camera, Inset } from "./lens.js" */
/** @import { Mark } from "./marks.js" */
/** @import { Vec } from "./vector.js" */
/** @import { Subject } from "./viewpoint.js" */

const mostPixels = 5e6, mostDensity = 2; // in a frame; along a CSS pixel
// After this much stillness a coarse frame is drawn again in full. In software that takes long, and can't be interrupted.
const restTime = 350, softwareRestTime = 1500; // ms
const waterInterval = 30; // ms between frames in which only the water moves
const watchInterval = 200; // ms between looks for motion, while none shows

/** @type {(address: URL | string | null) => Promise<Light | null>} */
const fetchLight = async (address) => (address ? JSON.parse(new TextDecoder().decode(await download(address))) : null);

/** Matches if the user has asked for less motion. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  /** @type {Camera} */
  camera = { eye: [0, 30, 40], target: [0, 0, 0], fov: usualFov };
  /** @type {Inset} */
  inset = { left: 0, right: 0, top: 0, bottom: 0 };
  /** @type {Map<string, Mark>} */
  marks = new Map();
  /** @type {Course} */
  course = { name: "", size: [0, 0], gate: { position: [0, 0, 0], inward: [0, -1], kiosk: [] }, holes: [], landmarks: [] };
  /** @type {Flight | null} */
  flight = null;
  /**
   * Returns the time in seconds at which to pose what has a track, and to show the water. A page may set a clock of its own.
   * @param {number} now The frame's instant, in ms.
   */
  clock = (now) => (calm.matches ? 0 : now / 1000);
  /** Whether the user must time something by what moves, so that many frames count for more than sharp ones. */
  timed = false;
  /** The clock's reading for the latest frame. */
  time = 0;

  #gl;
  #pacer;
  #painter;
  /** @type {Model | null} */
  #model = null;
  /** @type {Set<(now: number) => void>} */
  #animations = new Set();
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {(() => void) | null} */
  #endMove = null;
  #loads = 0;
  /** @type {URL | string | null} Where the light comes from, unless it is the scene's own. */
  #lightAddress = null;
  #scheduled = false;
  #watching = 0; // the timer of the next look for motion
  #stale = false;
  #coarse = false;
  #changedAt = 0;
  #drawnAt = 0;
  /** The time of the last frame's pose, and whether anything that moves showed in it. */
  #drawnPose = { time: 0, showed: false };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: true, powerPreference: "high-performance" });
    if (!gl) throw new Error("This browser has no WebGL2, which is needed to draw the course. Turn on its graphics acceleration, or try another.");
    this.canvas = canvas;
    this.#gl = gl;
    this.#pacer = new Pacer(gl);
    this.#painter = new Painter(gl, this.#pacer.software);
    new ResizeObserver(() => this.redraw()).observe(canvas);
    // Phones take the GPU away from a page in the background.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#pacer = new Pacer(gl);
      this.#painter = new Painter(gl, this.#pacer.software);
      this.#upload();
    });
  }

  /**
   * Fetches a scene and shows it in place of the last. Only what differs is fetched and uploaded. The camera stays, but for the first, which it frames.
   * @param {URL | string} address
   * @param {(share: number) => void} [onProgress]
   * @returns {Promise<boolean>} false if a later load has overtaken it
   */
  async load(address, onProgress) {
    const ticket = ++this.#loads, last = this.#model, lightAddress = this.#lightAddress, asked = new URL(address, location.href);
    if (last) asked.searchParams.set("have", last.parcel.tag);
    const [file, light] = await Promise.all([download(asked, onProgress), fetchLight(lightAddress)]);
    const model = await readGLB(file, last), wanted = ticket === this.#loads, first = !last;
    model.light = light ?? model.ownLight;
    // Only the latest load replaces the model, so one that is wanted has started from the present one.
    const [dropped, kept] = wanted ? [last, model] : [model, last];
    for (const texture of dropped?.textures ?? []) if (!kept?.textures.includes(texture)) texture.image.close();
    if (!wanted) return false;
    this.#model = model;
    this.course = model.course;
    this.flight = model.flight && new Flight(model.flight);
    if (first) this.camera = this.overview();
    this.#upload();
    if (lightAddress !== this.#lightAddress) await this.relight(this.#lightAddress);
    return true;
  }

  /**
   * Shows this scene, and those that follow it, in another light.
   * @param {URL | string | null} address null for their own
   */
  async relight(address) {
    this.#lightAddress = address;
    const model = this.#model, light = await fetchLight(address);
    if (!model || model !== this.#model || address !== this.#lightAddress) return;
    model.light = light ?? model.ownLight;
    if (!this.#gl.isContextLost()) this.#painter.relight();
    this.redraw();
  }

  /** Draws the shadows again after the graph has displaced something, if the GPU is quick enough for that. */
  reshadow() {
    if (this.#quick && !this.#gl.isContextLost()) this.#painter.reshadow();
    this.redraw();
  }

  #upload() {
    const pixels = Math.max(this.canvas.clientWidth, this.canvas.clientHeight);
    const shadowSide = pixels <= 640 ? 1024 : pixels <= 1000 || this.#pacer.software ? 2048 : 4096;
    if (this.#model && !this.#gl.isContextLost()) this.#painter.show(this.#model, Math.min(shadowSide, this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE)));
    this.redraw();
  }

  get lens() {
    return this.lensOf(this.camera);
  }

  /** @param {Camera} camera */
  lensOf(camera) {
    return new Lens(camera, this.canvas.clientWidth || 1, this.canvas.clientHeight || 1, this.inset);
  }

  /** The scene's nodes, as they were last posed. */
  get graph() {
    return this.#model?.graph;
  }

  /** Whether the GPU can keep up with motion that is only an ornament. */
  get #quick() {
    return !this.#pacer.software && this.#pacer.share > 0.5;
  }

  /** Asks for a frame. Until all that was asked for is drawn in full, the canvas is marked as busy. */
  redraw() {
    this.#stale = true;
    this.#changedAt = performance.now();
    this.canvas.ariaBusy = "true";
    this.#schedule();
  }

  /** @param {() => void} watcher It is called after each frame. */
  onDraw(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Calls step before each frame, until it returns false. It is given the seconds since this call, and the frame's instant in ms.
   * @param {(seconds: number, now: number) => boolean} step
   * @returns {() => void} Stops it.
   */
  animate(step) {
    const start = performance.now(), stop = () => void this.#animations.delete(animation);
    /** @param {number} now */
    const animation = (now) => {
      if (!step((now - start) / 1000, now)) stop();
    };
    this.#animations.add(animation);
    this.redraw();
    return stop;
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#tick(performance.now());
    });
  }

  /** @param {number} now */
  #tick(now) {
    if (this.#animations.size > 0) this.redraw();
    for (const animation of [...this.#animations]) if (this.#animations.has(animation)) animation(now);
    this.time = this.clock(now);
    if (!this.#model || this.#gl.isContextLost()) return;
    const pacer = this.#pacer, ready = pacer.ready(), rest = pacer.software ? softwareRestTime : restTime;
    const quick = this.#quick, ripples = this.#painter.sawWater && quick && !calm.matches;
    const { graph } = this.#model, hasTracks = graph.moving.length > 0;
    if (hasTracks) graph.pose(this.time);
    const moved = graph.time !== this.#drawnPose.time && (this.#drawnPose.showed || showsMotion(this.#model, this.lens, quick));
    const fluent = quick || this.timed;
    if (ready && (this.#stale || (ripples && now - this.#drawnAt > waterInterval))) this.#draw(pacer.share, now);
    // On a slow GPU, motion alone doesn't keep the picture coarse: once the view rests, it plays at fewer frames a second.
    else if (ready && moved) this.#draw(fluent || now - this.#changedAt < rest ? pacer.share : 1, now);
    else if (ready && this.#coarse && !ripples && now - Math.max(this.#changedAt, this.#drawnAt) > rest) this.#draw(1, now);
    const playing = ripples || (fluent && moved), busy = this.#stale || (!playing && (this.#coarse || !(moved || pacer.idle)));
    if (!busy) this.canvas.ariaBusy = "false";
    clearTimeout(this.#watching);
    if (busy || ripples || moved) this.#schedule();
    else if (hasTracks) this.#watching = setTimeout(() => this.#schedule(), watchInterval);
  }

  /**
   * @param {number} share Of the full width and height.
   * @param {number} now
   */
  #draw(share, now) {
    const { canvas, lens } = this;
    const density = share * Math.min(devicePixelRatio, mostDensity, Math.sqrt(mostPixels / (lens.width * lens.height)));
    const width = Math.ceil(lens.width * density), height = Math.ceil(lens.height * density);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const showed = this.#model !== null && showsMotion(this.#model, lens, this.#quick);
    this.#painter.draw(lens, [...this.marks.values()], this.time, this.#pacer.software && share < 1, showed || share === 1);
    this.#pacer.sent(share);
    this.#stale = this.#painter.unfinished;
    this.#coarse = share < 1;
    this.#drawnAt = now;
    if (this.#model) this.#drawnPose = { time: this.#model.graph.time, showed };
    for (const watcher of this.#watchers) watcher();
  }

  /** Stops the camera where it is. */
  halt() {
    this.#endMove?.();
  }

  /**
   * Moves the camera along a path, in place of any move under way.
   * @param {number} duration Seconds.
   * @param {(seconds: number) => Camera} path
   * @returns {Promise<boolean>} false if it was interrupted
   */
  move(duration, path) {
    this.halt();
    return new Promise((resolve) => {
      const end = (arrived = false) => {
        stop();
        this.#endMove = null;
        resolve(arrived);
      };
      const stop = this.animate((seconds) => {
        this.camera = path(Math.min(seconds, duration));
        if (seconds >= duration) end(true);
        return true;
      });
      this.#endMove = end;
    });
  }

  /**
   * @param {{eye: Vec, target: Vec, fov?: number}} to
   * @param {number} duration Seconds.
   */
  glide({ eye, target, fov = this.camera.fov }, duration = 1) {
    const from = this.camera, to = { eye, target, fov }, time = calm.matches ? 0 : duration;
    return this.move(time, (seconds) => (seconds < time ? this.#blend(from, to, seconds / time) : to));
  }

  /**
   * Plays a stretch of the flight, joining it smoothly from where the camera is.
   * @param {Pick<Shot, "start" | "end"> | undefined} shot
   * @param {(time: number) => void} [onTime] It is told the time in the flight.
   */
  fly(shot, onTime) {
    const { flight, camera: from } = this;
    if (!flight || !shot) return Promise.resolve(true);
    const duration = shot.end - shot.start, joining = Math.min(1.5, duration, Math.sqrt(distance(from.eye, flight.at(shot.start).eye)));
    return this.move(duration, (seconds) => {
      const camera = flight.at(shot.start + seconds);
      this.camera = seconds < joining ? this.#blend(from, camera, seconds / joining) : camera;
      onTime?.(shot.start + seconds);
      return this.camera;
    });
  }

  /** @type {(from: Camera, to: Camera, t: number) => Camera} */
  #blend(from, to, t) {
    return this.inTheOpen(between(from, to, ease(t)));
  }

  /** @type {(camera: Camera) => Camera} Moves a camera out of the ground and of any landmark's walls. */
  inTheOpen({ eye, target, fov }) {
    const headroom = 0.3; // m
    const { landmarks } = this.course;
    // The grid of heights is too coarse for a passage, which may be close under a cliff.
    const floor = landmarks.find((landmark) => inPassage(landmark, eye))?.position[1] ?? this.ground(eye);
    return { eye: landmarks.reduce(keptOut, [eye[0], Math.max(eye[1], floor + headroom), eye[2]]), target, fov };
  }

  /**
   * Returns a camera that shows all of some points.
   * @param {Vec[]} points
   * @param {{heading?: number, pitch?: number, fill?: number}} way fill is the share of the picture that they may span.
   */
  frame(points, { heading = bearing(this.camera).heading, pitch = 0.7, fill = 0.8 } = {}) {
    return this.inTheOpen(this.lens.fit(points, heading, clamp(pitch, -1.5, highestPitch), fill));
  }

  /** Returns a good view of the whole course. */
  overview() {
    const { gate, holes } = this.course, outline = [gate.position, plus(gate.position, [0, 1, 0], 4), ...holes.flatMap((hole) => hole.corners)];
    const sights = holes.flatMap((hole) => [hole.tee, hole.line[hole.line.length >> 1] ?? hole.tee, hole.cup]);
    return this.#choose({ outline, sights, heading: Math.atan2(gate.inward[0], gate.inward[1]), pitches: [0.62, 0.8, 1], fill: 0.92 });
  }

  /**
   * Returns a good view of a hole: from behind its tee, unless trees are in the way.
   * @param {Hole} hole
   */
  holeView({ tee, cup, line, corners }) {
    const heading = bearing({ eye: tee, target: cup }).heading, outline = [plus(cup, [0, 1, 0], 1), ...corners];
    return this.#choose({ outline, sights: [tee, cup, ...line, ...corners], heading, pitches: [0.55, 0.75, 1, 1.3], fill: 0.74 });
  }

  /** @param {Subject} subject */
  #choose(subject) {
    return this.#model ? this.inTheOpen(chooseView(this.#model, this.lens, subject)) : this.camera;
  }

  /** @param {Vec} point */
  ground(point) {
    return this.#model ? groundUnder(this.#model.land, point) : 0;
  }

  /** @param {Vec} point */
  project(point) {
    return this.lens.project(point);
  }

  /**
   * @param {number} x CSS pixels from the canvas's left
   * @param {number} y
   */
  ray(x, y) {
    return this.lens.ray(x, y);
  }

  /** @type {(x: number, y: number) => Vec | null} Returns the point of the scene that a pixel shows. */
  pick(x, y) {
    return pickMeshes(this.#model?.meshes ?? [], this.ray(x, y))?.point ?? null;
  }

  /** @type {(x: number, y: number, wanted: (name: string) => boolean) => {point: Vec, name: string} | null} Is pick among some nodes alone. */
  pickNode(x, y, wanted) {
    return pickMeshes(this.#model?.meshes ?? [], this.ray(x, y), ({ name }) => wanted(name));
  }

  /** @type {(eye: Vec, point: Vec) => boolean} Reports whether nothing that stands still hides a point on a green. */
  sees(eye, point) {
    const rail = 0.3; // m; one so close beside the point does no harm
    // A gap between leaves is no clear view, so cut-outs count as whole. Grass is too low to count at all.
    const hit = pickMeshes(this.#model?.meshes ?? [], { origin: eye, direction: unit(sub(point, eye)) }, (instance) => !instance.moves && !instance.name.startsWith("tufts"), false);
    return !hit || distance(eye, hit.point) > distance(eye, point) - rail;
  }

  /** @type {(x: number, y: number) => number} Returns the number of the hole at a pixel, hidden or not, or else 0. */
  pickHole(x, y) {
    const hit = pickMeshes(this.#model?.meshes.filter((mesh) => mesh.group === "holes") ?? [], this.ray(x, y));
    return Number(hit?.name.match(/^hole_(\d+)/)?.[1] ?? 0);
  }

  /** @type {(x: number, y: number, within: number) => Vec | null} Is quicker and rougher than pick, and sees only the land. */
  pickGround(x, y, within) {
    return this.#model && pickGround(this.#model.land, this.ray(x, y), within);
  }

  /** @type {(x: number, y: number, level: number) => Vec | null} */
  pickPlane(x, y, level) {
    const { origin, direction } = this.ray(x, y), along = (level - origin[1]) / direction[1];
    return along > 0 && along < Infinity ? plus(origin, direction, along) : null;
  }
}
