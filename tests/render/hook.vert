#version 310 es

// One triangle that faces +Z, about the origin.
layout(push_constant) uniform Place { mat4 to_clip; } place;

void main() {
  vec2 corner = vec2(float(gl_VertexIndex & 1), float(gl_VertexIndex >> 1));
  gl_Position = place.to_clip * vec4(4.0 * corner - 1.5, 0.0, 1.0);
}
