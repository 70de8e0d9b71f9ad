// A scene's nodes: where each puts its mesh at a time, and which level of detail serves.

import { determinant, identity, mapDirection, mapPoint, matrixOf, multiply, poseAt } from "./pose.js";
import { distance, length, lerp, sub } from "./vector.js";

/** @import { Mesh } from "./glb.js" */
/** @import { Channel, Matrix, Transform } from "./pose.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {{mesh?: Mesh, below: number}} Level A level of detail, and the size in pixels under which it serves. */
/** @typedef {{name: string, rest: Transform, channels: Channel[], levels: Level[], children: Node[]}} Node levels start with the finest. */

/** An Instance is one level of detail of a node's mesh, in its place in the world. */
export class Instance {
  matrix = identity;
  mirrored = false;
  /** The matrix's three rows, as the shaders take it. */
  rows = new Float32Array(12);
  // The sphere round its box.
  centre = [0, 0, 0];
  radius = 0;
  #box;
  #sizes;
  /** @type {Instance} */
  #finest;

  /**
   * @param {Node} node
   * @param {number} level
   * @param {boolean} moves Whether the node or one above it has a track.
   * @param {Instance} [finest] The node's level 0, if this is another.
   */
  constructor(node, level, moves, finest) {
    this.name = node.name;
    this.level = level;
    this.moves = moves;
    /** Whether it is a flag's cloth or the flight's ball, whose motion is only an ornament. */
    this.flutters = moves && /_flag_|^ball_/.test(node.name);
    this.#box = node.levels[level].mesh?.box ?? [];
    this.#sizes = node.levels.length > 1 ? { least: node.levels[level + 1]?.below ?? 0, below: node.levels[level].below } : null;
    this.#finest = finest ?? this;
  }

  /** @param {Matrix} matrix */
  place(matrix) {
    const box = this.#box;
    this.matrix = matrix;
    this.mirrored = determinant(matrix) < 0;
    this.rows.set([0, 1, 2].flatMap((k) => matrix.map((column) => column[k])));
    this.centre = mapPoint(matrix, lerp(box[0], box[7], 0.5));
    // A sheared box has diagonals of different lengths.
    this.radius = Math.max(...[0, 1, 2, 3].map((i) => length(mapDirection(matrix, sub(box[7 - i], box[i]))))) / 2;
  }

  /**
   * Reports whether this is the level of detail to draw.
   * @param {Vec} eye
   * @param {number} focal The focal length, in pixels.
   */
  serves(eye, focal) {
    if (!this.#sizes) return true;
    const { centre, radius } = this.#finest, pixels = 2 * radius * focal / distance(centre, eye);
    return pixels >= this.#sizes.least && (this.level === 0 || pixels < this.#sizes.below);
  }
}

/** A Graph gives each mesh its instances, and keeps those that move in their places. */
export class Graph {
  /** The time of the present pose, in seconds. */
  time = 0;
  /** @type {Instance[]} The instances that move, at level 0. */
  moving = [];
  /** @type {Map<string, Matrix>} The matrix of each node that moves, by its name. */
  places = new Map();
  /** @type {Map<Node, Instance[]>} */
  #instances = new Map();
  /** @type {{node: Node, parent: Matrix}[]} The nodes that have a track, and none above them. */
  #tracked = [];
  /** @type {Map<string, {node: Node, parent: Matrix}>} Each node, by its name. */
  #named = new Map();
  /** @type {Map<string, Matrix>} */
  #offsets = new Map();

  /** @param {Node[]} roots */
  constructor(roots) {
    for (const root of roots) this.#add(root, identity, root.name, false);
  }

  /** @type {(node: Node, parent: Matrix, group: string, carried: boolean) => void} */
  #add(node, parent, group, carried) {
    const moves = carried || node.channels.length > 0, entry = { node, parent };
    if (moves && !carried) this.#tracked.push(entry);
    this.#named.set(node.name, entry);
    /** @type {Instance[]} */
    const instances = [];
    for (const [level, { mesh }] of node.levels.entries()) {
      if (!mesh) continue;
      instances.push(new Instance(node, level, moves, instances[0]));
      mesh.group ||= group;
      mesh.instances.push(instances[instances.length - 1]);
    }
    this.#instances.set(node, instances);
    if (moves && instances.length > 0) this.moving.push(instances[0]);
    const world = this.#place(node, parent);
    if (moves) this.places.set(node.name, world);
    for (const child of node.children) this.#add(child, world, group, moves);
  }

  /** @type {(node: Node, parent: Matrix) => Matrix} Places one node's instances, and returns its matrix. */
  #place(node, parent) {
    const own = multiply(parent, matrixOf(poseAt(node.rest, node.channels, this.time)));
    const offset = this.#offsets.get(node.name), world = offset ? multiply(offset, own) : own;
    for (const instance of this.#instances.get(node) ?? []) instance.place(world);
    return world;
  }

  /** @param {number} time Seconds. */
  pose(time) {
    if (time === this.time) return;
    this.time = time;
    for (const { node, parent } of this.#tracked) this.#placeAll(node, parent);
  }

  /** @param {Map<string, Matrix>} offsets They move the nodes of these names in the world, and any others go back. */
  displace(offsets) {
    const names = new Set([...this.#offsets.keys(), ...offsets.keys()]);
    this.#offsets = offsets;
    for (const name of names) {
      const entry = this.#named.get(name);
      if (entry) this.#placeAll(entry.node, entry.parent);
    }
  }

  /** @type {(node: Node, parent: Matrix) => void} Places a node and all that is under it. */
  #placeAll(node, parent) {
    const world = this.#place(node, parent), entry = this.#named.get(node.name);
    if (entry?.node === node) entry.parent = parent;
    if (this.places.has(node.name)) this.places.set(node.name, world);
    for (const child of node.children) this.#placeAll(child, world);
  }
}

/** @type {(mesh: Mesh) => Instance[]} Returns the instances in which a mesh is the finest level of detail. */
export const finestInstances = (mesh) => mesh.instances.filter((instance) => instance.level === 0);
