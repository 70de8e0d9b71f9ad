// The programs that draw meshes. Their shading is that of shade.go in internal/gfx/render, so that the page
// looks like the pictures. CUTOUT is defined for a material with holes, and LAMPS where any lamp shines.

import { contactShader } from "./contact.js";
import { daylightShader } from "./daylight.js";
import { lampShader } from "./lamps.js";

const instanceTransform = `
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 4) in vec4 vertexColour;
layout(location = 5) in mat3x4 rows; // of the instance's matrix
uniform mat4 view;

vec3 placed() { return vec4(position, 1) * rows; }
`;

export const depth = {
  vertex: `${instanceTransform}
uniform bool parallel;
#ifdef CUTOUT
out vec3 cut; // the UV, and the vertex's alpha
#endif

void main() {
  gl_Position = view * vec4(placed(), 1);
  // What has moved nearer the sun than the map reaches is flattened on to its front, and still casts a shadow.
  if (parallel) gl_Position.z = max(gl_Position.z, -1.0);
#ifdef CUTOUT
  cut = vec3(uv, vertexColour.a);
#endif
}`,
  fragment: `
#ifdef CUTOUT
uniform sampler2D colourMap;
uniform bool textured;
uniform vec4 colour;
uniform float cutoff;
in vec3 cut;
#endif

void main() {
#ifdef CUTOUT
  if (colour.a * cut.z * (textured ? texture(colourMap, cut.xy).a : 1.0) < cutoff) discard;
#endif
}`,
};

const material = `
uniform sampler2D colourMap, normalMap, occlusionMap, roughnessMap, emissiveMap;
uniform bool textured, bumped, occluded, roughened, glowMapped, thin, blend, flows, scrolls;
uniform vec4 colour;
uniform vec3 emissive, nightGlow;
uniform vec2 flow;
uniform float normalRepeat, roughness, metallic, cutoff;
centroid in vec3 point, smoothNormal;
centroid in vec4 smoothColour;
in vec4 smoothTangent;
in vec2 texCoord;
#ifdef CUTOUT
in vec3 fromEye;
#endif

// A Surface is the material at one point.
struct Surface {
  vec3 albedo, emitted;
  vec3 facing, normal; // on the viewer's side, without the normal map and with it
  vec3 view; // towards the eye
  float alpha, roughness, metallic;
  float grain; // the share of the sky's light that the material lets in
  float gloss; // how much of its reflection is drawn
};

vec3 bump(vec3 normal) {
  vec2 at = texCoord * normalRepeat, drift = flow * normalRepeat * time;
  vec3 tilt = texture(normalMap, at - drift).xyz;
  // Two copies that drift across each other ripple, where one would only slide. Both go downstream, along V.
  if (flows) tilt = 0.5 * (tilt + texture(normalMap, vec2(0.37, 0.61) + 0.73 * at - drift * vec2(-0.55, 0.55)).xyz);
  return normalize(mat3(smoothTangent.xyz, cross(normal, smoothTangent.xyz) * smoothTangent.w, normal) * (2.0 * tilt - 1.0));
}

// A cut-out's is mirrored in its plane, since foliage has normals that are bent up, and must be so from behind too.
vec3 backNormal() {
#ifdef CUTOUT
  vec3 plane = cross(dFdx(fromEye), dFdy(fromEye));
  return smoothNormal - 2.0 * plane * dot(smoothNormal, plane) / (dot(plane, plane) + 1e-30);
#else
  return -smoothNormal;
#endif
}

Surface readSurface() {
  const float matte = 0.8, fade = 0.15;
  vec4 albedo = colour * vec4(smoothColour.rgb, 1);
  if (textured) albedo *= texture(colourMap, scrolls ? texCoord - flow * time : texCoord);
  vec3 emitted = emissive + nightGlow * dark;
  if (glowMapped) emitted *= texture(emissiveMap, texCoord).rgb;
  vec2 finish = vec2(roughness, metallic);
  if (roughened) finish *= texture(roughnessMap, texCoord).gb;
  vec3 back = backNormal(), facing = normalize(gl_FrontFacing ? smoothNormal : back), normal = facing;
  if (bumped) normal = bump(facing);
  float grain = 1.0, gloss = clamp((matte - finish.x) / fade + 4.0 * finish.y, 0.0, 1.0);
  if (occluded) grain = texture(occlusionMap, texCoord * normalRepeat).r;
  return Surface(albedo.rgb, emitted, facing, normal, normalize(eye - point), albedo.a, finish.x, finish.y, grain, gloss);
}
`;

const reflectance = `
const float leafGlow = 0.3, dielectricF0 = 0.04, brightest = 2.5;

// Returns the diffuse term of a thin surface, for the cosine of the light's angle.
float throughLeaf(float cosine) { return mix(max(cosine, 0.0), (1.0 + abs(cosine)) / 2.0, leafGlow); }

// Returns the share of a light that a surface mirrors to the viewer (GGX).
vec3 highlight(Surface s, vec3 light) {
  vec3 halfway = normalize(s.view + light), f0 = mix(vec3(dielectricF0), s.albedo, s.metallic);
  float along = dot(s.normal, halfway), across = clamp(dot(halfway, s.view), 0.3, 0.999), width = s.roughness * s.roughness + 0.012;
  float d = along * along * (width * width - 1.0) + 1.0;
  float lobe = width * width * max(dot(s.normal, light), 0.0) / (4.0 * d * d * across * across);
  return min(mix(f0, vec3(1), pow(1.0 - across, 5.0)) * lobe, brightest);
}

// Adds the sky's reflection to diffuse light, whose alpha is its cover. A rough surface reflects its ambient light.
vec4 reflecting(Surface s, vec4 diffuse, vec3 ambient) {
  float facing = clamp(dot(s.normal, s.view), 0.02, 0.999), smoothness = 1.0 - s.roughness;
  float fresnel = (blend || flows ? 0.12 + 0.88 * pow(1.0 - facing, 2.0) : pow(1.0 - facing, 5.0)) * smoothness * smoothness;
  vec3 mirrored = 2.0 * facing * s.normal - s.view, f0 = mix(vec3(dielectricF0), s.albedo, s.metallic);
  vec3 sky = mix(ambient, mix(bounce, clearSky(mirrored), ease(0.45 + mirrored.y * 3.0)), smoothness * smoothness);
  vec3 light = diffuse.rgb * (1.0 - fresnel) * (1.0 - fresnel / 2.0) + sky * mix(f0, vec3(1), fresnel) * (0.4 + 0.6 * smoothness);
  return vec4(light, mix(diffuse.a, 1.0, fresnel));
}
`;

export const surface = {
  vertex: `${instanceTransform}
layout(location = 1) in vec3 normal;
layout(location = 3) in vec4 tangent;
centroid out vec3 point, smoothNormal;
centroid out vec4 smoothColour;
out vec4 smoothTangent;
out vec2 texCoord;
#ifdef CUTOUT
uniform vec3 eye;
out vec3 fromEye;
#endif

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

void main() {
  point = placed();
  // The matrix of cofactors keeps a normal at right angles to its surface under any scale.
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
  float handedness = dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
  smoothNormal = handedness * unit(normal * cofactors);
  smoothTangent = vec4(unit(vec4(tangent.xyz, 0) * rows), handedness * tangent.w);
  smoothColour = vertexColour;
  texCoord = uv;
#ifdef CUTOUT
  fromEye = point - eye;
#endif
  gl_Position = view * vec4(point, 1);
}`,
  fragment: `${daylightShader}${contactShader}${material}${reflectance}
#ifdef LAMPS
${lampShader}
#endif
uniform float leastCover; // of a pixel, for it to be drawn

// Returns the light that leaves a surface for the eye, and its cover.
vec4 shade(Surface s) {
  const float leafBacklight = 0.55, sunOcclusion = 0.45, waterShade = 0.6;
  float cosine = dot(s.normal, towards), sunward = thin ? throughLeaf(cosine) : max(cosine, 0.0);
  float lit = sunward > 0.0 ? sunlit(point, thin && cosine < 0.0 ? -s.facing : s.facing) : 0.0;
  vec3 ambient = ambientAt(point, s.facing, s.normal) * s.grain, lamps = vec3(0), glint = vec3(0);
#ifdef LAMPS
  lamps = lamplight(s, glint);
#endif
  vec3 direct = sun * sunward * (flows ? mix(1.0, lit, waterShade) : lit) + lamps;
  float against = max(-dot(s.view, towards), 0.0);
  if (thin) direct += sun * vec3(1.15, 1, 0.45) * leafBacklight * against * against * lit;
  float alpha = blend ? s.alpha : 1.0, open = openness(point, s.facing);
  vec3 diffuse = s.albedo * alpha * (1.0 - 0.75 * s.metallic);
  vec4 light = vec4(diffuse * (ambient * open + direct * mix(1.0, open, sunOcclusion)), alpha);
  light.rgb += nightVision(diffuse, ambient * open + sun * sunward * lit, lamps);
  if (s.gloss > 0.0) light = mix(light, reflecting(s, light, ambient) + vec4(highlight(s, towards) * sun * lit + glint, 0), s.gloss);
  return light + vec4(s.emitted, 0);
}

void main() {
  Surface s = readSurface();
  float cover = 1.0;
#ifdef CUTOUT
  // The outline is a pixel wide, and the share of the pixel becomes that of its samples.
  float alpha = s.alpha * smoothColour.a;
  cover = clamp((alpha - cutoff) / max(fwidth(alpha), 1e-4) + 0.5, 0.0, 1.0);
  if (cover < leastCover) discard;
#endif
  vec4 light = shade(s);
  pixel = vec4(developed(hazed(light.rgb / max(light.a, 0.01), point)), cover);
  if (blend) pixel *= light.a * smoothColour.a;
}`,
};
