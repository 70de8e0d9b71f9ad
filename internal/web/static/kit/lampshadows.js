// The shadows of the nearest lamps. Each has a cube map, as six tiles of one atlas, which is drawn once and
// kept until a nearer lamp needs the room. So only still lamps have shadows, and only still things cast them.

import { boundingPlanes, outside } from "./batch.js";
import { stillCaster } from "./casters.js";
import { drawOnTile } from "./gpu.js";
import { distance, dot, scale } from "./vector.js";

/** @import { Casters } from "./casters.js" */
/** @import { Store } from "./gpu.js" */
/** @import { Lamp } from "./lamps.js" */
/** @import { Lens } from "./lens.js" */

const faces = 6;
const leastRadius = 0.1; // m, so that a light that is given no radius isn't shadowed by its own bulb
/** The atlas's tiles along a side, and the most maps that are drawn for one frame. A slow GPU has few frames to spread them over. */
const usual = { tiles: 12, perFrame: 2 }, sparing = { tiles: 5, perFrame: 4, side: 1024 };

export const lampShadowShader = `
uniform sampler2DShadow lampAtlas;
uniform float atlasSide, atlasTiles, tileSide;

// Returns the share of a lamp's light that reaches a surface, which is some way from it.
float lamplit(int map, float near, vec3 away, vec3 normal) {
  const float lift = 0.8, rim = 1.5; // texels that keep a surface out of its own shadow, and the filter within its tile
  away += normal * length(away) * 2.0 * lift / tileSide;
  vec3 size = abs(away);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  vec3 at = axis == 0 ? away.yzx : axis == 1 ? away.zxy : away;
  int tile = ${faces} * map + 2 * axis + int(at.z < 0.0), across = int(atlasTiles);
  vec2 texel = clamp((0.5 + 0.5 * at.xy / abs(at.z)) * tileSide, rim, tileSide - rim) + vec2(tile % across, tile / across) * tileSide;
  return tent(lampAtlas, atlasSide, vec3(texel / atlasSide, 1.0 - near / abs(at.z)));
}
`;

/** @type {(lamp: Lamp) => number} */
const nearPlane = (lamp) => Math.max(lamp.radius, leastRadius);

/** @type {(lamp: Lamp, face: number) => number[][]} Returns the rows of the view through a face. It has no far plane. */
function faceView(lamp, face) {
  /** @type {(turn: number, sign?: number) => number[]} */
  const row = (turn, sign = 1) => {
    const axis = scale([0, 1, 2].map((k) => Number(k === ((face >> 1) + turn) % 3)), sign);
    return [...axis, -dot(axis, lamp.position)];
  };
  const forward = row(0, face & 1 ? -1 : 1);
  return [row(1), row(2), [...forward.slice(0, 3), forward[3] - 2 * nearPlane(lamp)], forward];
}

export class LampShadows {
  #gl;
  #casters;
  #atlas;
  #perFrame;
  /** @type {(Lamp | null)[]} The lamp of each map. */
  #owners;
  /** Whether some lamp in view still waits for its map. */
  unfinished = false;

  /**
   * @param {Store} store
   * @param {Casters} casters
   * @param {{shadowSide: number, frugal: boolean}} quality
   */
  constructor(store, casters, { shadowSide, frugal }) {
    const { tiles, perFrame, side } = frugal ? sparing : { ...usual, side: Math.max(shadowSide, 2 * sparing.side) };
    this.#gl = store.gl;
    this.#casters = casters;
    this.#atlas = store.target("shadow", side);
    this.#perFrame = perFrame;
    this.#owners = Array(Math.floor(tiles * tiles / faces)).fill(null);
    this.uniforms = { lampAtlas: this.#atlas.texture, atlasSide: side, atlasTiles: tiles, tileSide: Math.floor(side / tiles) };
  }

  /** @type {(lamp: Lamp) => number[]} Returns the number of a lamp's map, or -1, and the depth at which that begins. */
  mapOf(lamp) {
    return [this.#owners.indexOf(lamp), nearPlane(lamp)];
  }

  /**
   * Gives maps to the lamps that are nearest to the eye or to what it looks at, and reports whether it drew any.
   * @param {Lens | null} lens
   * @param {Lamp[]} lamps
   */
  follow(lens, lamps) {
    this.unfinished = false;
    if (!lens) return false;
    const planes = boundingPlanes(lens.rows());
    /** @type {(lamp: Lamp) => number} */
    const away = ({ position }) => Math.min(distance(position, lens.eye), distance(position, lens.camera.target));
    const inView = lamps.filter(({ node, position, range }) => !node && !planes.some((plane) => outside(plane, position, range)));
    const wanted = inView.sort((a, b) => away(a) - away(b)).slice(0, this.#owners.length);
    const waiting = wanted.filter((lamp) => !this.#owners.includes(lamp));
    for (const lamp of waiting.slice(0, this.#perFrame)) {
      const unused = this.#owners.indexOf(null);
      this.#draw(lamp, unused >= 0 ? unused : this.#owners.findIndex((owner) => owner && !wanted.includes(owner)));
    }
    this.unfinished = waiting.length > this.#perFrame;
    return waiting.length > 0;
  }

  /** @type {(lamp: Lamp, map: number) => void} */
  #draw(lamp, map) {
    const { atlasTiles, tileSide } = this.uniforms;
    const near = this.#casters.only((at) => stillCaster(at) && distance(at.centre, lamp.position) < at.radius + lamp.range);
    for (let face = 0; face < faces; face++) {
      const tile = faces * map + face;
      drawOnTile(this.#gl, this.#atlas, tile % atlasTiles * tileSide, Math.floor(tile / atlasTiles) * tileSide, tileSide);
      near.draw(faceView(lamp, face));
    }
    this.#owners[map] = lamp;
  }
}
