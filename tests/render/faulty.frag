#version 310 es
precision highp float;

// All that the shader lint must find.

layout(location = 0) in vec3 v_position;
layout(location = 0) out vec4 o_color;

struct Surface {
  vec3 normal;
};

float side() { return gl_FrontFacing ? 1.0 : -1.0; }

void main() {
  Surface surface = Surface(dFdx(v_position));
  do {
    if (v_position.x > 0.0) break;
    surface.normal *= side();
  } while (false);
  o_color = vec4(surface.normal, 1.0);
}
