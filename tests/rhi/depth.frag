#version 450

layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec4 v_color;

void main() {
  if (v_color.a + v_uv.x < 0.5) discard;
}
