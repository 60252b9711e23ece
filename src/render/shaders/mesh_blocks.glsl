// What both stages of the mesh shader read. shader_interface.h has the same layouts.

#include "render/shaders/constants.glsl"

layout(constant_id = 0) const uint kVariant = 0u;
#define HAS(feature) ((kVariant & (feature)) != 0u)

struct Light {
  vec4 position;  // With w = 0, the direction towards the light.
  vec4 color;     // Times the intensity; w is 1 / range squared.
  vec4 cone;      // Dotted with (the direction towards the light, 1): 0 outside, 1 inside.
};

layout(set = 0, binding = 0, std140) uniform Frame {
  mat4 view_projection;
  vec4 eye;  // With w = 0, the direction towards an orthographic camera.
  float environment_intensity;
  float exposure;
  int light_count;
  float point_size;
  Light lights[kMaxLights];
} frame;

layout(set = 0, binding = 1, std140) uniform Material {
  vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  vec4 uv_rows[10];  // Two for each map: a 2x3 transform, and in w the set of coordinates.
} material;

// Zero for zero, as a flattening scale or a face with collapsed coordinates gives.
vec3 direction_of(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }

vec2 map_uv(int slot, vec4 uv_sets) {
  vec4 u = material.uv_rows[2 * slot];
  vec4 v = material.uv_rows[2 * slot + 1];
  vec3 uv = vec3(u.w > 0.5 ? uv_sets.zw : uv_sets.xy, 1.0);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
