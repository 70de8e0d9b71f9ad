// The program that draws what shows where no triangle does: the plain, and the sky with its stars, its sun
// or moon and its clouds. It follows backdrop.go, sky.go and stars.go in internal/gfx/render.

import { daylightShader } from "./daylight.js";
import { fullScreenVertex } from "./gpu.js";

const stars = `
uniform float stars;

uint scramble(uint h) {
  h = (h ^ h >> 16) * 0x85ebca6bu;
  h = (h ^ h >> 13) * 0xc2b2ae35u;
  return h ^ h >> 16;
}

// There is at most one star to each cell of a grid on the faces of a cube.
vec3 starlight(vec3 direction) {
  const float cells = 32.0, margin = 0.17, emptyCells = 0.66, starPixels = 1.5, starAngle = 0.0014, brightestStar = 2.4;
  vec3 size = abs(direction);
  uint axis = size.y >= max(size.x, size.z) ? 1u : size.z >= size.x ? 2u : 0u;
  vec3 p = axis == 1u ? direction.yxz : axis == 2u ? direction.zxy : direction;
  uint face = 2u * axis + uint(p.x < 0.0);
  p.x = abs(p.x);
  uvec2 cell = uvec2((p.yz / p.x + 1.0) * cells);
  vec4 random = vec4(uvec4(scramble(face << 16 | cell.x << 8 | cell.y)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
  if (random.z < emptyCells) return vec3(0);
  vec3 off = p - normalize(vec3(1, (vec2(cell) + margin + (1.0 - 2.0 * margin) * random.xy) / cells - 1.0));
  float angle = max(starPixels / focal, starAngle), radius = min(angle, 0.6 * margin / cells);
  float spot = max(1.0 - dot(off, off) / (radius * radius), 0.0), rare = pow(random.z + 1e-6, 10.0);
  float strength = brightestStar * (0.1 * rare + 0.025 * random.z + pow(rare + 1e-6, 5.0)) * starAngle / angle;
  return mix(vec3(0.7, 0.82, 1), vec3(1, 0.88, 0.7), random.w) * strength * spot * spot;
}
`;

const sky = `
uniform vec3 discTowards, discColour, cloudLit, cloudShade;
uniform float discRadius, discMottled, cloudEdge;
uniform vec2 cloudShift;

vec3 discLight(vec3 direction) {
  const float glareReach = 5.0, glare = 0.06, markings = 0.055;
  vec3 off = (direction - discTowards) / discRadius;
  float radii = length(off), near = clamp((glareReach - radii) / (glareReach - 1.0), 1e-4, 1.0);
  float seas = textureLod(noiseTile, markings * vec2(off.x * bearing.z - off.z * bearing.x, off.y), 0.0).r;
  float face = (1.0 - discMottled * ease(seas * 3.0 - 1.1)) * ease((1.0 - radii) * discRadius * focal / 2.0 + 0.5);
  return discColour * (glare * pow(near, 5.0) + face);
}

// The clouds lie on a level sheet, which curves down a little to meet the horizon.
vec3 withClouds(vec3 sky, vec3 direction) {
  const float curve = 0.22, scale = 0.15, drift = 0.0006, billowScale = 5.3, billowDepth = 0.18, wispScale = 3.7, lightStep = 0.014;
  vec2 at = scale * direction.xz / (direction.y + curve) + cloudShift + vec2(drift * time, 0), fine = billowScale * at;
  float broad = texture(noiseTile, at).r, billow = texture(noiseTile, fine).g, wisp = texture(noiseTile, wispScale * fine.yx).g - 0.5;
  float thickness = broad - cloudEdge + (0.8 * (billow - 0.5) + 0.24 * wisp) * billowDepth;
  // A cloud is lit where it is thinner a step towards the light, or towards the eye.
  vec2 stride = lightStep * (0.6 * bearing.xz - direction.xz);
  float slope = broad - texture(noiseTile, at + stride).r, relief = billow - texture(noiseTile, fine + 0.25 * billowScale * stride).g;
  float lit = ease(0.72 + 3.2 * slope + 0.5 * relief + 0.1 * wisp - 1.5 * min(thickness, 0.25));
  vec3 cloud = mix(cloudShade, mix(cloudLit, hazeUnder(direction), 0.3), lit);
  return mix(sky, cloud, ease(thickness * 24.0) * ease(direction.y * 6.5) * (0.8 + 0.2 * clamp(thickness * 6.0, 0.0, 1.0)));
}

vec3 sky(vec3 direction) {
  vec3 light = clearSky(direction) + discLight(direction);
#ifdef NIGHT
  light += starlight(direction) * stars * ease(direction.y * 5.0);
#endif
  return withClouds(light, direction);
}
`;

export const backdrop = {
  vertex: fullScreenVertex,
  fragment: `${daylightShader}
uniform vec3 corner, across, upward; // the ray through the bottom left, and its change over the canvas
uniform vec3 ground, low, high;
uniform float focal; // pixels
uniform sampler2D noiseTile;
in vec2 texCoord;
${stars}${sky}
vec3 plain(vec3 point, float broad, float fine) {
  const vec3 up = vec3(0, 1, 0);
  vec2 outside = max(low.xz - point.xz, point.xz - high.xz);
  float beyond = max(outside.x, outside.y) / span;
  float mark = 0.6 * (broad - 0.5) * ease(beyond * 3.0) + 0.55 * (fine - 0.5) * ease(beyond * 8.0);
  vec3 albedo = ground * (1.0 + vec3(0.9, 0.65, 0.4) * mark), light = fromSky(up) + sun * max(towards.y, 0.0) * sunlit(point, up);
  return hazed(albedo * light + nightVision(albedo, light, vec3(0)), point);
}

void main() {
  vec3 direction = normalize(corner + texCoord.x * across + texCoord.y * upward);
  vec3 point = eye + direction * max(eye.y - level, 0.01) / max(-direction.y, 1e-5);
  vec2 at = point.xz / (5.0 * span);
  float broad = texture(noiseTile, at).r, fine = texture(noiseTile, at.yx * 7.3).r;
  pixel = vec4(developed(direction.y < 0.0 ? plain(point, broad, fine) : sky(direction)), 1);
}`,
};
