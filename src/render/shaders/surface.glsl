// What mesh.frag and layered.frag share: their inputs, the surface's frame, and the last steps.
// For Adreno's sake no function returns early or reads gl_FrontFacing, and no derivative is of a
// vec3.

#include "render/shaders/mesh_blocks.glsl"
#include "render/shaders/mesh_inputs.glsl"
#include "render/shaders/lighting.glsl"
#include "render/shaders/output.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D base_color_map;
layout(set = 1, binding = 1) uniform mediump sampler2D metallic_roughness_map;
layout(set = 1, binding = 2) uniform mediump sampler2D normal_map;
layout(set = 1, binding = 3) uniform mediump sampler2D occlusion_map;
layout(set = 1, binding = 4) uniform mediump sampler2D emissive_map;

#define HAS_MAP(slot) HAS(kFirstMap << (slot))
#define UV(unit) (HAS(kSeparateUvs) ? map_uv(unit, v_uv) : v_uv.xy)

// The target may be flipped or rotated, so nothing depends on the signs of these.
vec3 change_across(vec3 value) { return vec3(dFdx(value.x), dFdx(value.y), dFdx(value.z)); }
vec3 change_down(vec3 value) { return vec3(dFdy(value.x), dFdy(value.y), dFdy(value.z)); }

vec3 direction_to_eye() { return normalize(frame.eye.xyz - v_position * frame.eye.w); }

// Of the side that is seen; `side` is -1 for a back face.
vec3 surface_normal(vec3 to_eye, float side) {
  vec3 normal = v_normal;
  if (!HAS(kNormals)) {
    normal = cross(change_across(v_position), change_down(v_position));
    side = dot(normal, to_eye) < 0.0 ? -1.0 : 1.0;
  }
  return normal * (side * inversesqrt(max(dot(normal, normal), 1e-36)));
}

// The tangent, the bitangent and the normal. A back face has all three reversed.
mat3 surface_frame(vec3 normal, float side, vec2 uv) {
  vec3 tangent;
  vec3 bitangent;
  if (HAS(kTangents)) {
    tangent = direction_of(v_tangent.xyz);
    bitangent = cross(normal, tangent) * v_tangent.w;
    tangent *= side;
  } else {
    vec3 across = change_across(v_position);
    vec3 down = change_down(v_position);
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    float turn = side * sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    tangent = turn * (across * uv_y.y - down * uv_x.y);
    bitangent = turn * (across * uv_y.x - down * uv_x.x);  // Green is up, and v runs down.
    tangent = direction_of(tangent - normal * dot(normal, tangent));
    bitangent = direction_of(bitangent - normal * dot(normal, bitangent));
  }
  return mat3(tangent, bitangent, normal);
}

vec3 bumped_normal(mat3 axes, vec3 texel, float scale) {
  return direction_of(axes * ((texel * 2.0 - 1.0) * vec3(scale, scale, 1.0)));
}

// Keeps a highlight wider than a pixel. A map has detail that would sparkle in a small, curved
// mirror, so there the lobe also widens by how much the normal turns within the pixel.
float drawn_roughness(float roughness, vec3 normal) {
  if (HAS(kEnvironmentMap) && HAS(kNormals)) {
    vec3 across = change_across(normal);
    vec3 down = change_down(normal);
    float alpha = roughness * roughness;
    float variance = min(0.08 * (dot(across, across) + dot(down, down)), 0.02);
    roughness = min(sqrt(sqrt(alpha * alpha + variance)), 1.0);
  }
  return max(roughness, 0.045);
}

vec4 base_color() {
  vec4 color = v_color;
  if (HAS_MAP(0)) color *= texture(base_color_map, UV(0));
  return color;
}

vec2 roughness_and_metalness() {
  vec2 factors = vec2(material.roughness, material.metallic);
  if (HAS_MAP(1)) factors *= texture(metallic_roughness_map, UV(1)).gb;
  return factors;
}

// The environment's strength here.
float ambient_strength() {
  float strength = ENVIRONMENT_INTENSITY;
  if (HAS_MAP(3))
    strength *= mix(1.0, texture(occlusion_map, UV(3)).r, material.occlusion_strength);
  return strength;
}

vec3 emission() {
  vec3 emissive = material.emissive.rgb;  // With its strength and, if lit, the exposure.
  if (HAS_MAP(4)) emissive *= texture(emissive_map, UV(4)).rgb;
  return emissive;
}

// After tone mapping, so that what is far away matches a background of the fog's colour.
vec3 fogged(vec3 color) {
  if (HAS(kFog)) {
    float depth = frame.eye.w == 0.0 ? frame.eye_depth - dot(v_position, frame.eye.xyz)
                                     : distance(v_position, frame.eye.xyz);
    float clear = exp(-frame.fog_density * max(depth - frame.fog_start, 0.0));
    color = mix(color, frame.fog_color.rgb, frame.fog_color.a * (1.0 - clear));
  }
  return color;
}

// How much of the pixel the surface covers. Call it last, because derivatives are undefined once a
// neighbour has gone.
float coverage(float alpha) {
  if (HAS(kAlphaMask)) {
    if (alpha < material.alpha_cutoff) discard;
  }
  return HAS(kAlphaBlend) ? clamp(alpha, 0.0, 1.0) : 1.0;
}
