#version 310 es
#extension GL_GOOGLE_include_directive : require

#include "rhi/shaders/target.glsl"

layout(location = 0) in vec4 a_clip_and_uv;
layout(location = 1) in vec4 a_color;
layout(location = 2) in vec4 a_cell;
layout(location = 3) in float a_level;

layout(location = 0) out vec2 v_uv;
layout(location = 1) out mediump vec4 v_color;
layout(location = 2) flat out vec4 v_cell;
layout(location = 3) flat out mediump float v_level;

void main() {
  v_uv = a_clip_and_uv.zw;
  v_color = a_color;
  v_cell = floor(a_cell * 65535.0 + 0.5);
  v_level = a_level;
  gl_Position = rhi_to_target(vec4(a_clip_and_uv.xy, 0.0, 1.0));
}
