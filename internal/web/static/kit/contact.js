// Contact shadows: the dimming in corners and round the feet of things, which the light's volume is too coarse
// for. A map from above, made once, stands in for the screen-space occlusion of the pictures.

import { stillCaster } from "./casters.js";
import { cover, drawOn, fullScreenVertex, Store } from "./gpu.js";
import { parallelView } from "./shadows.js";
import { sub } from "./vector.js";

/** @import { Casters } from "./casters.js" */
/** @import { Model } from "./glb.js" */
/** @import { Shelf } from "./gpu.js" */

const margin = 14; // m round the site
const reach = 0.7; // m, within which one thing dims another

/** The map holds how open each point of the ground is (red) and its depth (green and blue). */
const source = {
  vertex: fullScreenVertex,
  fragment: `
uniform sampler2D depthMap;
uniform vec3 size; // m
in vec2 texCoord;
out vec4 pixel;

void main() {
  const int reads = 10;
  const float reach = ${reach}, golden = 2.399963;
  float depth = texture(depthMap, texCoord).r, hidden = 0.0;
  for (int i = 0; i < reads; i++) {
    float far = (float(i) + 1.0) / float(reads), radius = reach * far * (0.25 + 0.75 * far);
    vec2 offset = radius * vec2(cos(golden * float(i)), sin(golden * float(i))) / size.xy;
    // Reads come in opposite pairs, so that a plain slope hides nothing.
    vec2 rise = (depth - vec2(texture(depthMap, texCoord + offset).r, texture(depthMap, texCoord - offset).r)) * size.z;
    // What is high above may be an eave or a sail, which touches nothing.
    vec2 sine = rise / sqrt(rise * rise + radius * radius) * (1.0 - smoothstep(reach, 3.0 * reach, rise));
    hidden += max(max(sine.x, -0.3) + max(sine.y, -0.3) - 0.06, 0.0) / float(2 * reads);
  }
  pixel = vec4(1.0 - 0.62 * min(hidden * 1.3, 1.0), floor(depth * 255.0) / 255.0, fract(depth * 255.0), 1);
}`,
};

export const contactShader = `
uniform sampler2D contactMap;
uniform mat4 contactView;
uniform float contactDepth; // m

// Returns the share of its ambient light that a point keeps. The map counts for less over and under its ground.
float openness(vec3 point, vec3 normal) {
  vec3 at = (contactView * vec4(point + 0.08 * normal, 1)).xyz;
  vec3 map = textureLod(contactMap, at.xy * 0.5 + 0.5, 0.0).rgb;
  float height = (map.g + map.b / 255.0 - (at.z * 0.5 + 0.5)) * contactDepth;
  return mix(1.0, map.r, ease(1.0 - abs(height) / ${2 * reach}) * ease((1.0 - max(abs(at.x), abs(at.y))) * 20.0));
}
`;

/**
 * Makes the map, and returns the uniforms that read it.
 * @param {Store} store
 * @param {Shelf} shelf
 * @param {Model} model
 * @param {Casters} casters
 * @param {number} side Texels.
 */
export function contactShadows(store, shelf, { bounds, course }, casters, side) {
  const { gl } = store, x = course.size[0] / 2 + margin, z = course.size[1] / 2 + margin;
  const low = [-x, -z, -bounds.high[1] - 1], high = [x, z, 1 - bounds.low[1]];
  const rows = parallelView([[1, 0, 0], [0, 0, 1], [0, -1, 0]], low, high), size = sub(high, low);
  const scratch = new Store(gl), depth = scratch.target("depth", side), map = store.target("colour", side);
  drawOn(gl, depth);
  casters.only((instance, mesh) => stillCaster(instance) && !["plants", "woods"].includes(mesh.group)).draw(rows);
  drawOn(gl, map);
  shelf.take("contact", (own) => own.program(source)).use({ depthMap: depth.texture, size });
  cover(gl);
  scratch.free();
  return { contactMap: map.texture, contactView: rows.flat(), contactDepth: size[2] };
}
