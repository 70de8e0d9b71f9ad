// Lamps on the GPU. A grid over the ground lists those that reach each cell, so that a pixel's work doesn't
// grow with the course.

import { LampShadows, lampShadowShader } from "./lampshadows.js";
import { mapDirection, mapPoint } from "./pose.js";
import { clamp, distance, extent, unit } from "./vector.js";

/** @import { Casters } from "./casters.js" */
/** @import { Model } from "./glb.js" */
/** @import { Store } from "./gpu.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Vec } from "./vector.js" */
/**
 * @typedef {object} Lamp
 * @property {string} [node] The node that carries it, and in whose space it is, if it moves.
 * @property {Vec} position
 * @property {Vec} direction
 * @property {Vec} colour Times its strength.
 * @property {number} range
 * @property {number} radius Nothing so near to it casts a shadow.
 * @property {number[]} [cones] A spot's inner and outer, in radians.
 */

const gridSide = 96; // cells
const mostInCell = 16; // lamps; where more reach a cell, the faintest are left out
const lampsInRow = 256, texelsOfLamp = 4;
const slack = 1.5; // m that a lamp may move before the grid is made again

/** It follows lamp.go in internal/gfx/render, and needs a Surface, with its diffuse term and its highlight. */
export const lampShader = `
uniform sampler2D lampTable, lampGrid;
uniform vec4 lampArea; // the grid's least X and Z, and its cells to a metre along each
${lampShadowShader}
// Returns the lamps' diffuse light on a surface, and adds their highlights to glint.
vec3 lamplight(Surface s, inout vec3 glint) {
  const float softening = 0.6, wrap = 0.12, knee = 3.2, unseen = 0.002;
  ivec2 cell = ivec2(clamp((point.xz - lampArea.xy) * lampArea.zw, 0.0, ${gridSide - 1}.0));
  vec3 sum = vec3(0);
  for (int i = 0; i < ${mostInCell}; i++) {
    int number = int(texelFetch(lampGrid, ivec2(cell.x * ${mostInCell} + i, cell.y), 0).r) - 1;
    if (number < 0) break;
    ivec2 at = ivec2(number % ${lampsInRow} * ${texelsOfLamp}, number / ${lampsInRow});
    vec4 place = texelFetch(lampTable, at, 0), shine = texelFetch(lampTable, at + ivec2(1, 0), 0), cone = texelFetch(lampTable, at + ivec2(2, 0), 0);
    vec3 to = place.xyz - point;
    float squared = dot(to, to) + 1e-8, share = squared / (place.w * place.w), window = max(1.0 - share * share, 0.0);
    to *= inversesqrt(squared);
    float strength = window * window / (squared + softening) * smoothstep(cone.w, shine.w, -dot(cone.xyz, to));
    float cosine = dot(s.normal, to), facing = thin ? throughLeaf(cosine) : max(mix(cosine, 1.0, wrap), 0.0);
    if (strength * facing * dot(shine.rgb, vec3(1)) < unseen) continue;
    vec2 map = texelFetch(lampTable, at + ivec2(3, 0), 0).xy;
    if (map.x >= 0.0) strength *= lamplit(int(map.x), map.y, point - place.xyz, thin && cosine < 0.0 ? -s.facing : s.facing);
    sum += shine.rgb * strength * facing;
    if (s.gloss > 0.0) glint += highlight(s, to) * shine.rgb * strength;
  }
  float peak = peakOf(sum) / knee;
  return sum * inversesqrt(1.0 + peak * peak);
}
`;

export class Lamps {
  #graph;
  #lamps;
  /** @type {Lamp[]} The same lamps, where they are in the world. */
  #placed = [];
  /** @type {Lamp[]} And where they were when the grid was made. */
  #listed = [];
  #posedAt = NaN;
  #table;
  #grid;
  #shadows;

  /**
   * @param {Store} store
   * @param {Model} model It has at least one lamp.
   * @param {Casters} casters
   * @param {{shadowSide: number, frugal: boolean}} quality
   */
  constructor(store, { graph, light: { lamps } }, casters, quality) {
    this.#graph = graph;
    this.#lamps = lamps;
    this.#table = store.table("vectors", lampsInRow * texelsOfLamp, Math.ceil(lamps.length / lampsInRow));
    this.#grid = store.table("numbers", gridSide * mostInCell, gridSide);
    this.#shadows = new LampShadows(store, casters, quality);
    this.uniforms = { lampTable: this.#table.texture, lampGrid: this.#grid.texture, lampArea: [0, 0, 0, 0], ...this.#shadows.uniforms };
  }

  /** Whether some lamp in view still waits for its shadows. */
  get unfinished() {
    return this.#shadows.unfinished;
  }

  /**
   * Brings the lamps up to the graph's present pose.
   * @param {Lens | null} lens The view whose nearest lamps are to cast shadows, or null to leave those as they are.
   */
  update(lens) {
    const { time } = this.#graph;
    const moved = Number.isNaN(this.#posedAt) || (time !== this.#posedAt && this.#lamps.some((lamp) => lamp.node));
    this.#posedAt = time;
    if (moved) this.#placed = this.#lamps.map((lamp) => this.#place(lamp));
    if (moved && this.#placed.some(({ position }, i) => !this.#listed[i] || distance(position, this.#listed[i].position) > slack)) this.#fillGrid();
    const shadowed = this.#shadows.follow(lens, this.#lamps);
    if (moved || shadowed) this.#fillTable();
  }

  /** @type {(lamp: Lamp) => Lamp} */
  #place(lamp) {
    const matrix = this.#graph.places.get(lamp.node ?? "");
    return matrix ? { ...lamp, position: mapPoint(matrix, lamp.position), direction: unit(mapDirection(matrix, lamp.direction)) } : lamp;
  }

  #fillTable() {
    const sharpest = 1e-3, table = new Float32Array(4 * this.#table.width * this.#table.height);
    this.#placed.forEach(({ position, range, colour, direction, cones }, i) => {
      // A point has no direction, so the cosine to it is 0, which is within these.
      const [inner, outer] = cones?.map(Math.cos) ?? [-1, -2];
      const texels = [...position, range, ...colour, Math.max(inner, outer + sharpest), ...direction, outer, ...this.#shadows.mapOf(this.#lamps[i])];
      table.set(texels, 4 * texelsOfLamp * i);
    });
    this.#table.fill(table);
  }

  #fillGrid() {
    const lamps = this.#placed, reaches = lamps.map(({ range, node }) => range + (node ? slack : 0));
    const { low, high } = extent(lamps.flatMap(({ position }, i) => [-1, 1].map((sign) => position.map((x) => x + sign * reaches[i]))));
    const width = (high[0] - low[0]) / gridSide, depth = (high[2] - low[2]) / gridSide, corner = Math.hypot(width, depth) / 2;
    /** @type {{number: number, light: number}[][]} */
    const cells = Array.from({ length: gridSide * gridSide }, () => []);
    /** @type {(at: number) => number} */
    const within = (at) => clamp(Math.floor(at), 0, gridSide - 1);
    lamps.forEach(({ position, colour }, i) => {
      const x = position[0] - low[0], z = position[2] - low[2], reach = reaches[i];
      for (let row = within((z - reach) / depth); row <= within((z + reach) / depth); row++) {
        for (let col = within((x - reach) / width); col <= within((x + reach) / width); col++) {
          const away = Math.hypot((col + 0.5) * width - x, (row + 0.5) * depth - z);
          if (away < reach + corner) cells[row * gridSide + col].push({ number: i + 1, light: Math.max(...colour) / (1 + away * away) });
        }
      }
    });
    const grid = new Float32Array(cells.length * mostInCell);
    cells.forEach((cell, i) => grid.set(cell.sort((a, b) => b.light - a.light).slice(0, mostInCell).map(({ number }) => number), i * mostInCell));
    this.#grid.fill(grid);
    this.uniforms.lampArea = [low[0], low[2], 1 / width, 1 / depth];
    this.#listed = lamps;
  }
}
