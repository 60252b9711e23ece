#version 310 es
#extension GL_GOOGLE_include_directive : require

#include "rhi/shaders/target.glsl"

layout(location = 0) in vec4 a_clip;
layout(location = 1) in vec4 a_value;

layout(location = 0) out vec4 v_value;

void main() {
  v_value = a_value;
  gl_Position = rhi_to_target(a_clip);
}
