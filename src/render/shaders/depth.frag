#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// A mesh's depth alone: for a shadow map, for the ground's shadow, and for the solid parts of a
// blended mesh.

#include "render/shaders/mesh_blocks.glsl"
#include "render/shaders/mesh_inputs.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D base_color_map;

layout(location = 0) out vec4 o_color;

void main() {
  if (HAS(kAlphaMask)) {
    float alpha = v_color.a;
    if (HAS(kFirstMap)) alpha *= texture(base_color_map, v_uv.xy).a;
    if (alpha < material.alpha_cutoff) discard;
  }
  // The ground looks up. Red is the shade of all that is above it, and green of what nearly
  // touches.
  float nearness = 1.0 - gl_FragCoord.z;
  o_color = HAS(kAlphaBlend) ? vec4(0.0) : vec4(nearness, pow(max(nearness, 1e-3), 12.0), 0.0, 1.0);
}
