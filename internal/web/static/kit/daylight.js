// The light of the sun and the sky, as the shaders take it.

import { add, ease, lerp, plus, scale, unit } from "./vector.js";

/** @import { Model } from "./glb.js" */

const sunStrength = 1.38, skyStrength = 0.48;

/** @param {Model} model */
export function daylight({ sky, bounds: { low, high } }) {
  const towards = unit(sky.sun), sun = scale(sky.sunlight, sunStrength);
  // Clouds and haze make skylight paler than the sky's blue.
  const above = scale(lerp([1, 1, 1], scale(sky.zenith, 3 / (sky.zenith[0] + sky.zenith[1] + sky.zenith[2])), 0.36), skyStrength);
  const onGround = plus(above, sun, Math.max(towards[1], 0));
  const below = add(scale(above, 0.35), lerp(sky.ground, [0.2, 0.2, 0.2], 0.4).map((albedo, k) => 0.6 * albedo * onGround[k]));
  const span = Math.max(Math.hypot(high[0] - low[0], high[2] - low[2]) / 2, 60);
  const thickestHaze = 0.8 * (1 - sky.clearness);
  return { towards, sun, above, below, zenith: sky.zenith, horizon: sky.haze, thickestHaze, ground: sky.ground, level: sky.level, low, high, span };
}

/** Returns a tile of fractal gradient noise, for clouds and the plain's markings. */
export function noiseTile() {
  const side = 256, octaves = 5, image = new ImageData(side, side);
  for (let i = 0; i < side * side; i++) {
    let sum = 0;
    for (let octave = 0; octave < octaves; octave++) {
      const period = 6 << octave;
      sum += 0.52 ** octave * noise((i % side) / side * period + 0.37 * octave, Math.floor(i / side) / side * period + 0.61 * octave, period);
    }
    image.data[4 * i] = 255 * (0.5 + 0.62 * sum);
  }
  return image;
}

/** @type {(x: number, y: number, period: number) => number} */
function noise(x, y, period) {
  const col = Math.floor(x), row = Math.floor(y), across = ease(x - col), down = ease(y - row);
  /** @type {(col: number, row: number) => number} */
  const slope = (col, row) => {
    const mixed = Math.imul((col % period) * 7919 + (row % period) * 104729 + period, 0x9e3779b1);
    const angle = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) / 2 ** 31 * Math.PI;
    return Math.cos(angle) * (x - col) + Math.sin(angle) * (y - row);
  };
  /** @type {(row: number) => number} */
  const along = (row) => slope(col, row) * (1 - across) + slope(col + 1, row) * across;
  return along(row) * (1 - down) + along(row + 1) * down;
}
