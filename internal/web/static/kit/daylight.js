// The light of the sun, the sky and the ground. The server works it out, in internal/gfx/lighting, and the
// shaders look it up just as internal/gfx/render does, so that the page looks like the pictures.

import { sub } from "./vector.js";

/** @import { Model } from "./glb.js" */
/** @import { Store } from "./gpu.js" */
/** @import { Lamp } from "./lamps.js" */
/** @import { Vec } from "./vector.js" */
/** @typedef {Uint8Array | string} Image Bytes, which in JSON are in base 64. */
/** @typedef {{origin: Vec, cell: number, size: number[], ambient: Image, glow?: Image}} Volume */
/**
 * @typedef {object} Light All the light of a scene at one hour.
 * @property {Vec} towards The sun, or the moon.
 * @property {Vec} sun
 * @property {number} dark
 * @property {number} bloom
 * @property {Vec} bearing
 * @property {Vec[][]} sky
 * @property {Vec[]} skylight
 * @property {Vec} bounce
 * @property {number} mist
 * @property {{towards: Vec, colour: Vec, radius: number, mottled: number}} disc
 * @property {{lit: Vec, shade: Vec, edge: number, shift: number[]}} clouds
 * @property {number} stars
 * @property {Volume | null} volume
 * @property {Lamp[]} lamps
 */

const leastSpan = 60; // m, so that a small scene is no hazier than a course

/** @param {Image} image */
function bytesOf(image) {
  if (typeof image !== "string") return image;
  const text = atob(image), bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Puts a model's light on the GPU, and returns the uniforms that read it.
 * @param {Store} store
 * @param {Model} model
 */
export function daylight(store, { light, horizon, bounds: { low, high } }) {
  const { towards, sun, dark, bearing, sky, skylight, bounce, mist, disc, clouds, stars } = light, [width, , depth] = sub(high, low);
  return {
    towards, sun, dark, bearing, skylight: skylight.flat(), bounce, mist, stars, ...volumeUniforms(store, light),
    skyTable: store.table("colours", sky.length, sky.length, new Float32Array(sky.flat(2))).texture,
    discTowards: disc.towards, discColour: disc.colour, discRadius: disc.radius, discMottled: disc.mottled,
    cloudLit: clouds.lit, cloudShade: clouds.shade, cloudEdge: clouds.edge, cloudShift: clouds.shift,
    ...horizon, low, high, span: Math.max(Math.hypot(width, depth) / 2, leastSpan),
  };
}

/** @type {(store: Store, light: Light) => import("./gpu.js").Uniforms} */
function volumeUniforms(store, { volume, bounce }) {
  // Where nothing keeps still, one cell holds the light of the open plain.
  const plain = new Uint8Array([...bounce.map((light) => 255 * Math.sqrt(light / 2)), 255]);
  const { origin = [0, 0, 0], cell = 1, size: [x, y, z] = [1, 1, 1] } = volume ?? {};
  return {
    volumeOrigin: origin, volumeCell: cell, volumeSize: [x, z, y],
    ambientVolume: store.volume([x, z, y], volume ? bytesOf(volume.ambient) : plain),
    glowVolume: volume?.glow?.length ? store.volume([x, z, y], bytesOf(volume.glow)) : store.volume([1, 1, 1], new Uint8Array(4)),
  };
}

/** The tone curve, from linear light to sRGB. */
export const toneCurve = `
float peakOf(vec3 c) { return max(max(c.r, c.g), c.b); }

vec3 tone(vec3 light) {
  const float knee = 0.6, keptHue = 0.35;
  vec4 both = max(vec4(light, peakOf(light)), 1e-6);
  vec4 rolled = mix(both, 1.0 - (1.0 - knee) * exp((knee - both) / (1.0 - knee)), step(knee, both));
  vec3 c = mix(rolled.rgb, both.rgb * rolled.a / both.a, keptHue);
  return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
`;

/** What every lit fragment shader begins with. NIGHT is defined from dusk, and LINEAR if the tone curve comes later. */
export const daylightShader = `${toneCurve}
uniform vec3 eye, towards, sun, bearing, bounce, skylight[6];
uniform float span, time, level, clearness, mist, dark;
uniform sampler2D skyTable;
uniform sampler3D ambientVolume, glowVolume;
uniform vec3 volumeOrigin, volumeSize;
uniform float volumeCell;
uniform sampler2DShadow nearShadow, farShadow;
uniform mat4 nearView, farView;
uniform vec2 shadowTexels; // m, in the near map and the far
uniform float shadowSide;
out vec4 pixel;

float ease(float x) { return smoothstep(0.0, 1.0, x); }

vec3 developed(vec3 light) {
#ifdef LINEAR
  return light;
#else
  return tone(light);
#endif
}

vec3 fromSky(vec3 normal) {
  float s = dot(normal, bearing), y = normal.y;
  return skylight[0] + s * (skylight[1] + y * skylight[3] + s * skylight[4]) + y * (skylight[2] + y * skylight[5]);
}

// Returns the light of a volume at a point, which is in cells, and its alpha.
vec4 readVolume(sampler3D volume, vec3 cell) {
  vec4 stored = textureLod(volume, (cell.xzy + 0.5) / volumeSize, 0.0);
  return vec4(2.0 * stored.rgb * stored.rgb, stored.a);
}

// Returns the light on a surface from the sky, the ground and whatever glows nearby.
vec3 ambientAt(vec3 point, vec3 facing, vec3 normal) {
  const float leastOpen = 0.38, wallBounce = 0.45, glowLift = 0.35;
  vec3 cell = (point - volumeOrigin) / volumeCell;
#ifdef CUTOUT
  vec3 lift = vec3(0, 1, 0); // foliage turns every way, and has no side that is in the open
#else
  vec3 lift = vec3(facing.x, max(facing.y, glowLift), facing.z);
#endif
  vec4 local = readVolume(ambientVolume, cell + lift);
  float up = 0.5 + 0.5 * normal.y, open = mix(leastOpen, 1.0, min(local.a * (1.6 - 0.6 * up), 1.0));
  vec3 light = fromSky(normal) * open + mix(local.rgb, bounce, leastOpen) * (1.0 - up + wallBounce * up * (1.0 - open));
#ifdef NIGHT
  light += readVolume(glowVolume, cell + glowLift * facing).rgb;
#endif
  return light;
}

// Returns the change to a surface's light as the eye loses colour after dark, away from the lamps.
vec3 nightVision(vec3 diffuse, vec3 dim, vec3 lamplight) {
#ifdef NIGHT
  const float colourLost = 0.55, lampsKeep = 5.0;
  return (dot(diffuse, vec3(0.25, 0.6, 0.15)) - diffuse) * dim * colourLost * pow(dark, 5.0) / (1.0 + dot(lamplight, vec3(lampsKeep)));
#else
  return vec3(0);
#endif
}

// Returns the sky without clouds. Under the horizon it is the colour of haze.
vec3 clearSky(vec3 direction) {
  float cosine = dot(direction, bearing) * inversesqrt(dot(direction.xz, direction.xz) + 1e-12), side = float(textureSize(skyTable, 0).x);
  vec2 entry = sqrt(clamp(vec2(0.5 - 0.5 * cosine, direction.y), 0.0, 1.0)) * (side - 1.0);
  return textureLod(skyTable, (entry + 0.5) / side, 0.0).rgb;
}

vec3 hazeUnder(vec3 direction) { return clearSky(vec3(direction.x, 0, direction.z)); }

// Returns the light that reaches the eye from a point, through the low mist and the far haze.
vec3 hazed(vec3 light, vec3 point) {
  const float thickestHaze = 0.8, thickestMist = 0.22, clearWithin = 10.0, mistDepth = 7.0, hazeHeight = 170.0, halfway = 22.0;
  float away = distance(point.xz, eye.xz), drop = max(eye.y - point.y, 0.0) / mistDepth;
  float near = mist * max(away - clearWithin, 0.0) / (1.0 + drop * drop / (1.0 + drop));
  near *= thickestMist / (near + thickestMist);
  float squared = max(away * away / (span * span) - 1.0, 0.0), far = squared / (squared + halfway);
  float thickest = (1.0 - clearness) * (1.0 - 0.5 * ease((point.y - level) / hazeHeight));
  return mix(light, hazeUnder(point - eye), thickest * mix(near, thickestHaze, far));
}

// Four filtered reads make a tent three texels wide (Castaño, "Shadow mapping summary", 2013).
float tent(sampler2DShadow map, float side, vec3 at) {
  vec2 texel = at.xy * side + 0.5, base = floor(texel) - 0.5, f = fract(texel);
  vec2 w0 = 3.0 - 2.0 * f, w1 = 1.0 + 2.0 * f;
  vec2 a = (base + (2.0 - f) / w0 - 1.0) / side, b = (base + f / w1 + 1.0) / side;
  float z = min(at.z, 1.0);
  return (w0.y * (w0.x * textureLod(map, vec3(a, z), 0.0) + w1.x * textureLod(map, vec3(b.x, a.y, z), 0.0)) +
    w1.y * (w0.x * textureLod(map, vec3(a.x, b.y, z), 0.0) + w1.x * textureLod(map, vec3(b, z), 0.0))) / 16.0;
}

// Returns how much of the sun reaches a point, by the near map where that has it.
float sunlit(vec3 point, vec3 normal) {
  vec3 clear = 1.2 * normal + 0.6 * towards; // keeps a surface out of its own shadow
  vec3 near = (nearView * vec4(point + clear * shadowTexels.x, 1)).xyz;
  float share = ease((0.98 - max(abs(near.x), abs(near.y))) * 8.0), lit = 0.0;
  if (share > 0.0) lit = share * tent(nearShadow, shadowSide, near * 0.5 + 0.5);
  if (share < 1.0) {
    vec3 far = (farView * vec4(point + clear * shadowTexels.y, 1)).xyz;
    float inside = ease((1.0 - max(abs(far.x), abs(far.y))) * 12.0);
    lit += (1.0 - share) * (inside > 0.0 ? mix(1.0, tent(farShadow, shadowSide, far * 0.5 + 0.5), inside) : 1.0);
  }
  return lit;
}
`;
