// Materials on the GPU.

import { mipmapsOf } from "./cutout.js";

/** @import { Material, Texture } from "./glb.js" */
/** @import { Shelf, Uniforms } from "./gpu.js" */

/**
 * Uploads the textures of some materials, unless they are on the shelf, and returns the uniforms of each material.
 * @param {Shelf} shelf
 * @param {Material[]} materials
 * @param {number} anisotropy
 * @returns {Map<Material, Uniforms>}
 */
export function uploadMaterials(shelf, materials, anisotropy) {
  const { SRGB8_ALPHA8, RGBA8, REPEAT } = WebGL2RenderingContext;
  const blank = shelf.take("blank", (store) => store.picture([new ImageData(1, 1)], REPEAT, RGBA8, 1)); // it isn't read, but something must be bound
  /** @type {(source: Texture | undefined, format: number, threshold?: number, keepCover?: boolean) => WebGLTexture} */
  const map = (source, format, threshold = 0, keepCover = false) => {
    if (!source) return blank;
    return shelf.take(String([source.key, format, threshold, keepCover]), (store) => {
      const levels = threshold && source.pixels ? mipmapsOf(source.pixels, threshold, keepCover) : [source.image];
      return store.picture(levels, source.wrap, format, anisotropy);
    });
  };
  return new Map(materials.map((material) => {
    const { texture, normalMap, occlusion, roughnessMap, emissiveMap, flow, ...factors } = material, { cutoff, colour, frays } = factors;
    return [material, {
      ...factors, flow: flow ?? [0, 0], flows: !!flow, scrolls: texture?.wrap === REPEAT,
      thin: material.twoSided && !material.blend && !material.solid && material.metallic < 1,
      // Where the vertices' alphas shape the outline, the texture's must keep its mean.
      textured: !!texture, colourMap: map(texture, SRGB8_ALPHA8, cutoff && 255 * cutoff / colour[3], cutoff > 0 && !frays),
      bumped: !!normalMap, normalMap: map(normalMap, RGBA8),
      occluded: !!occlusion, occlusionMap: map(occlusion, RGBA8),
      roughened: !!roughnessMap, roughnessMap: map(roughnessMap, RGBA8),
      glowMapped: !!emissiveMap, emissiveMap: map(emissiveMap, SRGB8_ALPHA8),
    }];
  }));
}
