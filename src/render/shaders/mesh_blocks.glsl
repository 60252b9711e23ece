// What both stages of a mesh shader read. shader_interface.h has the same layouts.

#include "render/shaders/frame.glsl"
#include "scene/material_inputs.h"

layout(constant_id = 1) const uint kLayers = 0u;
#define HAS_LAYER(layer) ((kLayers & (layer)) != 0u)

#define COLOR(name, path, channels, most) vec4 name;
#define NUMBER(name, path, least, most) float name;
layout(set = 0, binding = 1, std140) uniform Material {
  REPRISE_MATERIAL_COLORS(COLOR)
  REPRISE_MATERIAL_NUMBERS(NUMBER)
  vec4 uv_rows[2 * kMaterialUnits];  // Two a unit: a 2x3 transform, and in w the coordinates' set.
} material;
#undef COLOR
#undef NUMBER

vec2 map_uv(int unit, vec4 uv_sets) {
  vec4 u = material.uv_rows[2 * unit];
  vec4 v = material.uv_rows[2 * unit + 1];
  vec3 uv = vec3(u.w > 0.5 ? uv_sets.zw : uv_sets.xy, 1.0);
  return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
