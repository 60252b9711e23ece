#version 450
#extension GL_GOOGLE_include_directive : require
#include "rhi/shaders/target.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 shift;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 never_bound;

layout(set = 0, binding = 0, std140) uniform Place { vec4 scale_and_offset; };

layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec4 v_color;

void main() {
  v_uv = uv;
  v_color = color + min(abs(never_bound), 0.0);
  gl_PointSize = 1.0;
  gl_Position = rhi_to_target(
      vec4(position.xy * scale_and_offset.xy + scale_and_offset.zw + shift, position.z, 1.0));
}
