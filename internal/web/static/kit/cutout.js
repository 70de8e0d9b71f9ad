// Cut-outs: surfaces that are absent wherever their alpha is under a cutoff, as between leaves.

import { clamp } from "./vector.js";

/** @import { Part } from "./glb.js" */

const smallestMask = 8; // texels along the last mipmap; one any smaller could not keep a share that is right

/** @param {ImageBitmap} image */
export function pixelsOf(image) {
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** @type {(colours: Part["attributes"][string]) => number} Returns the number that stands for 1 in some vertex colours. */
const fullIn = (colours) => 256 ** colours.BYTES_PER_ELEMENT - 1;

/** @type {(part: Part) => boolean} Reports whether any vertex has an alpha under 1. */
export function fades({ attributes: { COLOR_0: colours } }) {
  for (let i = 3; i < colours?.length; i += 4) if (colours[i] < fullIn(colours)) return true;
  return false;
}

/**
 * Reports whether a point of a triangle is there.
 * @param {Part} part
 * @param {number} first The place of the triangle's first index.
 * @param {number[]} weights Of its corners.
 */
export function solidAt({ material: { cutoff, colour, texture }, attributes: { TEXCOORD_0: uvs, COLOR_0: colours }, indices }, first, weights) {
  if (!cutoff) return true;
  /** @type {(data: ArrayLike<number>, size: number, k: number) => number} */
  const mixed = (data, size, k) => weights.reduce((sum, weight, corner) => sum + weight * data[size * indices[first + corner] + k], 0);
  let alpha = colour[3] * (colours ? mixed(colours, 4, 3) / fullIn(colours) : 1);
  if (texture?.pixels && uvs) {
    const { width, height, data } = texture.pixels;
    const [x, y] = [width, height].map((size, k) => {
      const at = mixed(uvs, 2, k), within = texture.wrap === WebGL2RenderingContext.REPEAT ? at - Math.floor(at) : at;
      return clamp(Math.floor(within * size), 0, size - 1);
    });
    alpha *= data[4 * (y * width + x) + 3] / 255;
  }
  return alpha >= cutoff;
}

/**
 * Returns the mipmaps of a cut-out's texture. Holes take the colour of what is round them, so that they
 * never show as a fringe (the pull and push of Gortler and others, "The lumigraph", 1996).
 * @param {ImageData} pixels
 * @param {number} threshold The alpha from which a texel is solid, out of 255.
 * @param {boolean} keepCover Whether each level is to be as solid as the first. Averaged alpha would thin distant leaves.
 */
export function mipmapsOf(pixels, threshold, keepCover) {
  const top = new ImageData(pixels.data.slice(), pixels.width), solid = new Uint32Array(top.width * top.height);
  for (let i = 0; i < solid.length; i++) solid[i] = Number(top.data[4 * i + 3] >= threshold);
  let last = { image: top, solid };
  const levels = [last];
  while (last.solid.length > 1) {
    last = halved(last);
    levels.push(last);
  }
  for (let i = levels.length - 2; i >= 0; i--) fillHoles(levels[i], levels[i + 1].image);
  const images = levels.map(({ image }) => image);
  if (!keepCover) return images;
  const kept = images.filter(({ width, height }, i) => i === 0 || Math.max(width, height) >= smallestMask);
  for (const image of kept.slice(1)) scaleAlpha(image, threshold, last.solid[0] / solid.length);
  return kept;
}

/** @typedef {{image: ImageData, solid: Uint32Array<ArrayBuffer>}} Level solid counts the finest level's solid texels within each of its own. */

/** @type {(level: Level) => Level} Colours are averaged as their squares, which are near to linear light. */
function halved({ image: { width, height, data }, solid }) {
  const image = new ImageData(Math.max(width >> 1, 1), Math.max(height >> 1, 1)), sums = new Uint32Array(image.width * image.height);
  const across = Math.min(width, 2), count = across * Math.min(height, 2);
  for (let i = 0; i < sums.length; i++) {
    const first = 2 * (Math.floor(i / image.width) * width + i % image.width);
    let red = 0, green = 0, blue = 0, alpha = 0;
    for (let k = 0; k < count; k++) {
      const at = first + Math.floor(k / across) * width + k % across, weight = solid[at];
      red += weight * data[4 * at] ** 2;
      green += weight * data[4 * at + 1] ** 2;
      blue += weight * data[4 * at + 2] ** 2;
      alpha += data[4 * at + 3];
      sums[i] += weight;
    }
    image.data[4 * i] = Math.sqrt(red / sums[i]);
    image.data[4 * i + 1] = Math.sqrt(green / sums[i]);
    image.data[4 * i + 2] = Math.sqrt(blue / sums[i]);
    image.data[4 * i + 3] = alpha / count;
  }
  return { image, solid: sums };
}

/** @type {(level: Level, coarser: ImageData) => void} */
function fillHoles({ image: { width, data }, solid }, coarser) {
  for (let i = 0; i < solid.length; i++) {
    if (solid[i] > 0) continue;
    const from = 4 * ((i / width >> 1) * coarser.width + (i % width >> 1));
    for (let k = 0; k < 3; k++) data[4 * i + k] = coarser.data[from + k];
  }
}

/**
 * Scales an image's alpha so that a share of it reaches the threshold (Castaño, "Computing alpha mipmaps", 2010).
 * @type {(image: ImageData, threshold: number, share: number) => void}
 */
function scaleAlpha({ width, data }, threshold, share) {
  const counts = new Uint32Array(256);
  /** @type {(i: number) => number} */
  const alpha = (i) => data[(4 * i + 3) % data.length];
  // The GPU reads between texels, which lowers the peaks, so they are counted as they are a quarter of a texel away.
  for (let i = 0; i < data.length / 4; i++) counts[(9 * alpha(i) + 3 * alpha(i + 1) + 3 * alpha(i + width) + alpha(i + width + 1)) >> 4]++;
  let least = 255;
  for (let solid = counts[least]; least > 1 && solid < share * data.length / 4; solid += counts[least]) least--;
  // Where the last texel that is needed is opaque, there is nothing to make up for.
  const gain = least === 255 ? 1 : threshold / (least - 0.5);
  for (let i = 3; i < data.length; i += 4) data[i] *= gain;
}
