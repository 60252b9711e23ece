#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

#include "render/shaders/mesh_blocks.glsl"
#include "render/shaders/lighting.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D base_color_map;
layout(set = 1, binding = 1) uniform mediump sampler2D metallic_roughness_map;
layout(set = 1, binding = 2) uniform mediump sampler2D normal_map;
layout(set = 1, binding = 3) uniform mediump sampler2D occlusion_map;
layout(set = 1, binding = 4) uniform mediump sampler2D emissive_map;

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_tangent;
layout(location = 3) in vec4 v_uv;
layout(location = 4) in vec4 v_color;

layout(location = 0) out vec4 o_color;

#define HAS_MAP(slot) HAS(kFirstMap << (slot))
#define UV(slot) (HAS(kSeparateUvs) ? map_uv(slot, v_uv) : v_uv.xy)

// The target may be flipped or rotated, so nothing here depends on the derivatives' signs.
vec3 shading_normal(vec3 to_eye) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 along_x = dFdx(v_position);
  vec3 along_y = dFdy(v_position);
  vec3 normal;
  if (HAS(kNormals)) {
    normal = direction_of(v_normal);
  } else {
    normal = direction_of(cross(along_x, along_y));
    normal *= dot(normal, to_eye) < 0.0 ? -side : side;
  }
  if (HAS_MAP(2)) {
    vec2 uv = UV(2);
    vec3 tangent;
    vec3 bitangent;
    if (HAS(kTangents)) {
      tangent = direction_of(v_tangent.xyz);
      bitangent = cross(normal, tangent) * v_tangent.w;
    } else {
      vec2 uv_x = dFdx(uv);
      vec2 uv_y = dFdy(uv);
      float turn = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
      tangent = turn * (along_x * uv_y.y - along_y * uv_x.y);
      bitangent = turn * (along_x * uv_y.x - along_y * uv_x.x);  // Green is up, and v runs down.
      tangent = direction_of(tangent - normal * dot(normal, tangent));
      bitangent = direction_of(bitangent - normal * dot(normal, bitangent));
    }
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    normal = normalize(material.normal_scale * (bump.x * tangent + bump.y * bitangent) +
                       bump.z * normal);
  }
  return side * normal;
}

vec3 emission() {
  vec3 emissive = material.emissive;
  if (HAS_MAP(4)) emissive *= texture(emissive_map, UV(4)).rgb;
  return emissive;
}

vec3 shade(vec3 base_color) {
  vec2 rough_metal = vec2(material.roughness, material.metallic);
  if (HAS_MAP(1)) rough_metal *= texture(metallic_roughness_map, UV(1)).gb;

  Surface surface;
  surface.to_eye = normalize(frame.eye.xyz - v_position * frame.eye.w);
  surface.normal = shading_normal(surface.to_eye);
  surface.n_dot_v = max(abs(dot(surface.normal, surface.to_eye)), 1e-3);
  surface.diffuse = base_color * (1.0 - rough_metal.y);
  surface.f0 = mix(vec3(0.04), base_color, rough_metal.y);
  surface.roughness = max(rough_metal.x, 0.045);  // Keeps a highlight wider than a pixel.

  float ambient = frame.environment_intensity;
  if (HAS_MAP(3)) ambient *= mix(1.0, texture(occlusion_map, UV(3)).r, material.occlusion_strength);
  vec3 light = ambient * environment_light(surface) + punctual_light(surface, v_position);
  return tone_map(frame.exposure * (light + emission()));
}

vec3 encode_srgb(vec3 color) {
  color = clamp(color, 0.0, 1.0);
  vec3 curve = 1.055 * pow(max(color, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
  return min(12.92 * color, curve);
}

void main() {
  vec4 color = v_color;
  if (HAS_MAP(0)) color *= texture(base_color_map, UV(0));
  if (HAS(kLit)) {
    color.rgb = shade(color.rgb);
  } else {
    color.rgb += emission();  // Of points and lines without normals. An unlit material has none.
  }
  // Last, because derivatives are undefined once a neighbour has gone.
  if (HAS(kAlphaMask)) {
    if (color.a < material.alpha_cutoff) discard;
  }
  float alpha = HAS(kAlphaBlend) ? clamp(color.a, 0.0, 1.0) : 1.0;
  o_color = vec4(encode_srgb(color.rgb) * alpha, alpha);
}
