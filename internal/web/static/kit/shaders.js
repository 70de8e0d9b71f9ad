// The programs that draw the scene. Their light, haze, sky and tone curve are those of internal/gfx/render,
// so that the page looks like the pictures.

const instanceTransform = `
layout(location = 0) in vec3 position;
layout(location = 5) in mat3x4 rows; // of the instance's matrix
uniform mat4 view;

vec3 placed() { return vec4(position, 1) * rows; }
`;

const fullScreenVertex = `
out vec2 texCoord;

void main() {
  texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(texCoord * 2.0 - 1.0, 1, 1);
}`;

const lighting = `
uniform vec3 eye, towards, sun, above, below, zenith, horizon;
uniform float span, time, level, thickestHaze;
uniform sampler2DShadow nearShadow, farShadow;
uniform mat4 nearView, farView;
uniform vec2 shadowTexels; // m, in the near map and the far
uniform float shadowSide;
out vec4 pixel;

float ease(float x) { return smoothstep(0.0, 1.0, x); }

vec3 ambient(vec3 normal) { return mix(below, above, 0.5 + 0.5 * normal.y); }

vec3 clearSky(vec3 direction) {
  float up = max(direction.y, 0.0), near = pow(max(dot(direction, towards), 1e-4), 4.0);
  return mix(horizon, zenith, 1.2 * up / (up + 0.2)) + 0.3 * sun * (0.35 * near + 0.65 * pow(near, 10.0)) * ease(up * 12.0);
}

float haze(vec3 point) {
  vec2 away = (point.xz - eye.xz) / span;
  float squared = max(dot(away, away) - 1.0, 0.0);
  return thickestHaze * (1.0 - 0.5 * ease((point.y - level) / 170.0)) * squared / (squared + 22.0);
}

// Four filtered reads make a tent three texels wide (Castaño, "Shadow mapping summary", 2013).
float tent(sampler2DShadow map, vec3 at) {
  vec2 texel = at.xy * shadowSide + 0.5, base = floor(texel) - 0.5, f = fract(texel);
  vec2 w0 = 3.0 - 2.0 * f, w1 = 1.0 + 2.0 * f;
  vec2 a = (base + (2.0 - f) / w0 - 1.0) / shadowSide, b = (base + f / w1 + 1.0) / shadowSide;
  float z = min(at.z, 1.0);
  return (w0.y * (w0.x * textureLod(map, vec3(a, z), 0.0) + w1.x * textureLod(map, vec3(b.x, a.y, z), 0.0)) +
    w1.y * (w0.x * textureLod(map, vec3(a.x, b.y, z), 0.0) + w1.x * textureLod(map, vec3(b, z), 0.0))) / 16.0;
}

// Returns how much of the sun reaches a point, by the near map where that has it.
float sunlit(vec3 point, vec3 normal) {
  vec3 clear = 1.2 * normal + 0.6 * towards; // keeps a surface out of its own shadow
  vec3 near = (nearView * vec4(point + clear * shadowTexels.x, 1)).xyz;
  float share = ease((0.98 - max(abs(near.x), abs(near.y))) * 8.0), lit = 0.0;
  if (share > 0.0) lit = share * tent(nearShadow, near * 0.5 + 0.5);
  if (share < 1.0) {
    vec3 far = (farView * vec4(point + clear * shadowTexels.y, 1)).xyz;
    float inside = ease((1.0 - max(abs(far.x), abs(far.y))) * 12.0);
    lit += (1.0 - share) * (inside > 0.0 ? mix(1.0, tent(farShadow, far * 0.5 + 0.5), inside) : 1.0);
  }
  return lit;
}

vec3 tone(vec3 light) {
  const float knee = 0.6;
  vec3 c = mix(max(light, 0.0), 1.0 - (1.0 - knee) * exp((knee - light) / (1.0 - knee)), step(knee, light));
  return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
`;

export const depth = {
  vertex: `${instanceTransform}
void main() {
  gl_Position = view * vec4(placed(), 1);
  // What has moved nearer the sun than the map reaches is flattened on to its front, and still casts a shadow.
  gl_Position.z = max(gl_Position.z, -1.0);
}`,
  fragment: "void main() {}",
};

export const surface = {
  vertex: `${instanceTransform}
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tangent;
layout(location = 4) in vec4 vertexColour;
centroid out vec3 point, smoothNormal;
centroid out vec4 smoothColour;
out vec4 smoothTangent;
out vec2 texCoord;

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
  gl_Position = view * vec4(point, 1);
}`,
  fragment: `${lighting}
uniform sampler2D colourMap, normalMap, occlusionMap, skyMap;
uniform mat4 skyView;
uniform float skyDepth; // m
uniform bool textured, bumped, occluded, twoSided, blend, flows, scrolls;
uniform vec4 colour;
uniform vec3 emissive;
uniform vec2 flow;
uniform float normalRepeat, roughness, metallic;
centroid in vec3 point, smoothNormal;
centroid in vec4 smoothColour;
in vec4 smoothTangent;
in vec2 texCoord;

const float leafGlow = 0.3, sunOcclusion = 0.45, waterShade = 0.6, dielectricF0 = 0.04, matte = 0.8, brightest = 2.5;

vec3 bump(vec3 normal) {
  vec2 at = texCoord * normalRepeat, drift = flow * normalRepeat * time;
  vec3 tilt = texture(normalMap, at - drift).xyz;
  // Two copies that drift across each other ripple, where one would only slide. Both go downstream, along V.
  if (flows) tilt = 0.5 * (tilt + texture(normalMap, vec2(0.37, 0.61) + 0.73 * at - drift * vec2(-0.55, 0.55)).xyz);
  return normalize(mat3(smoothTangent.xyz, cross(normal, smoothTangent.xyz) * smoothTangent.w, normal) * (2.0 * tilt - 1.0));
}

// Returns how open to the sky the ground is here. Higher up that counts for less, and under a deck it is dim.
float openness(vec3 normal) {
  vec3 at = (skyView * vec4(point + 0.08 * normal, 1)).xyz;
  vec3 sky = textureLod(skyMap, at.xy * 0.5 + 0.5, 0.0).rgb;
  float height = (sky.g + sky.b / 255.0 - (at.z * 0.5 + 0.5)) * skyDepth;
  float open = mix(sky.r, 1.0, ease(height / 2.5)) * (1.0 - 0.3 * ease(-height * 2.0 - 0.4));
  return mix(1.0, open, ease((1.0 - max(abs(at.x), abs(at.y))) * 20.0));
}

// Adds the sky's reflection and the sun's highlight (GGX) to diffuse light, whose alpha is its cover.
vec4 gloss(vec4 diffuse, vec3 albedo, vec3 normal, float lit) {
  vec3 view = normalize(eye - point), f0 = mix(vec3(dielectricF0), albedo, metallic);
  float facing = clamp(dot(normal, view), 0.02, 0.999), smoothness = 1.0 - roughness;
  float fresnel = (blend || flows ? 0.12 + 0.88 * pow(1.0 - facing, 2.0) : pow(1.0 - facing, 5.0)) * smoothness * smoothness;
  vec3 bounce = 2.0 * facing * normal - view;
  vec3 sky = mix(ambient(bounce), mix(below, clearSky(bounce), ease(0.2 + bounce.y * 2.0)), smoothness * smoothness);
  vec3 light = diffuse.rgb * (1.0 - fresnel) * (1.0 - fresnel / 2.0) + sky * mix(f0, vec3(1), fresnel) * (0.4 + 0.6 * smoothness);

  vec3 halfway = normalize(view + towards);
  float along = dot(normal, halfway), across = clamp(dot(halfway, view), 0.3, 0.999), width = roughness * roughness + 0.012;
  float d = along * along * (width * width - 1.0) + 1.0;
  float lobe = width * width * max(dot(normal, towards), 0.0) / (4.0 * d * d * across * across);
  light += min(mix(f0, vec3(1), pow(1.0 - across, 5.0)) * lobe, brightest) * sun * lit;
  return vec4(light, mix(diffuse.a, 1.0, fresnel));
}

void main() {
  vec4 albedo = colour * vec4(smoothColour.rgb, 1);
  if (textured) albedo *= texture(colourMap, scrolls ? texCoord - flow * time : texCoord);
  if (!blend) albedo.a = 1.0;
  vec3 facing = normalize(gl_FrontFacing ? smoothNormal : -smoothNormal), normal = facing;
  if (bumped) normal = bump(facing);
  float open = openness(facing), grain = 1.0;
  if (occluded) grain = texture(occlusionMap, texCoord * normalRepeat).r;

  float cosine = dot(normal, towards), sunward = max(cosine, 0.0);
  if (twoSided && !blend) sunward = mix(sunward, (1.0 + abs(cosine)) / 2.0, leafGlow);
  float lit = sunward > 0.0 ? sunlit(point, twoSided && cosine < 0.0 ? -facing : facing) : 0.0;
  vec3 direct = sun * sunward * (flows ? mix(1.0, lit, waterShade) : lit) * mix(1.0, open, sunOcclusion);
  vec4 light = vec4(albedo.rgb * albedo.a * (1.0 - 0.75 * metallic) * (ambient(normal) * open * grain + direct), albedo.a);
  if (roughness < matte || metallic > 0.0) light = gloss(light, albedo.rgb, normal, lit);
  pixel = vec4(tone(mix((light.rgb + emissive) / max(light.a, 0.01), horizon, haze(point))), 1) * light.a * smoothColour.a;
}`,
};

/** What shows where no triangle does: the plain and the sky. */
export const backdrop = {
  vertex: fullScreenVertex,
  fragment: `${lighting}
uniform vec3 corner, across, upward; // the ray through the bottom left, and its change over the canvas
uniform vec3 ground, low, high;
uniform sampler2D noiseTile;
in vec2 texCoord;

vec3 plain(vec3 point, float broad, float fine) {
  vec2 outside = max(low.xz - point.xz, point.xz - high.xz);
  float beyond = max(outside.x, outside.y) / span;
  float mark = 0.6 * (broad - 0.5) * ease(beyond * 3.0) + 0.55 * (fine - 0.5) * ease(beyond * 8.0);
  vec3 albedo = ground * (1.0 + vec3(0.9, 0.65, 0.4) * mark);
  return mix(albedo * (above + sun * max(towards.y, 0.0) * sunlit(point, vec3(0, 1, 0))), horizon, haze(point));
}

vec3 sky(vec3 direction, float cloud) {
  const float sunRadius = 0.02;
  vec3 c = clearSky(direction) + 4.0 * sun * ease(2.0 - distance(direction, towards) / sunRadius);
  float thickness = cloud - 0.56;
  return mix(c, mix(vec3(1.05, 1.02, 0.98), 0.95 * horizon, ease(thickness * 3.0 - 0.25)), 0.9 * ease(thickness * 6.0) * ease(direction.y * 7.0));
}

void main() {
  vec3 direction = normalize(corner + texCoord.x * across + texCoord.y * upward);
  vec3 point = eye + direction * max(eye.y - level, 0.01) / max(-direction.y, 1e-5);
  // The clouds lie on a level sheet, which curves down a little to meet the horizon.
  vec2 sheet = 0.11 * direction.xz / (abs(direction.y) + 0.12) + vec2(0.0006 * time, 0);
  vec2 at = direction.y < 0.0 ? point.xz / (5.0 * span) : sheet;
  float broad = texture(noiseTile, at).r, fine = texture(noiseTile, at.yx * 7.3).r;
  pixel = vec4(tone(direction.y < 0.0 ? plain(point, broad, fine) : sky(direction, broad)), 1);
}`,
};

/**
 * Makes a map, from above, of how much sky each point of the ground sees (red) and of its depth (green
 * and blue). It is made once, and stands in for the ambient occlusion of the pictures.
 */
export const skyOcclusion = {
  vertex: fullScreenVertex,
  fragment: `
uniform sampler2D floorMap, roofMap; // depth without the plants and props, and with them
uniform vec3 size; // m
in vec2 texCoord;
out vec4 pixel;

void main() {
  const int reads = 20;
  const float reach = 1.4, golden = 2.399963;
  float depth = texture(floorMap, texCoord).r, hidden = 0.0;
  for (int i = 0; i < reads; i++) {
    float far = (float(i) + 1.0) / float(reads), radius = reach * far * (0.25 + 0.75 * far);
    vec2 offset = radius * vec2(cos(golden * float(i)), sin(golden * float(i))) / size.xy;
    // Reads come in opposite pairs, so that a plain slope hides nothing.
    vec2 rise = (depth - vec2(texture(roofMap, texCoord + offset).r, texture(roofMap, texCoord - offset).r)) * size.z;
    vec2 sine = rise / sqrt(rise * rise + radius * radius);
    hidden += max(max(sine.x, -0.3) + max(sine.y, -0.3) - 0.06, 0.0) / float(2 * reads);
  }
  pixel = vec4(1.0 - 0.62 * min(hidden * 1.3, 1.0), floor(depth * 255.0) / 255.0, fract(depth * 255.0), 1);
}`,
};
