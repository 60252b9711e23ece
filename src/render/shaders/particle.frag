#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// Only for linear targets. One program serves every style, so that none is built in play.

#include "render/shaders/particle_block.glsl"
#include "render/shaders/output.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D image;

layout(location = 0) in vec4 v_color;
layout(location = 1) in vec3 v_uv_and_fog;

layout(location = 0) out vec4 o_color;

void main() {
  basics = frame.basics;
  vec4 color = v_color * texture(image, v_uv_and_fog.xy);
  vec2 offset = 2.0 * v_uv_and_fog.xy - 1.0;
  float disc = max(1.0 - dot(offset, offset), particles.style.z);
  float alpha = clamp(color.a * disc * disc, 0.0, 1.0);
  // With premultiplied blending, a colour that covers nothing is added. Fog only dims it.
  float covers = 1.0 - particles.style.w;
  vec3 shown = mix(clamp(color.rgb, 0.0, 1.0), from_shown(color.rgb), covers);
  o_color = vec4(mix(shown, frame.fog_color.rgb * covers, v_uv_and_fog.z), covers) * alpha;
}
