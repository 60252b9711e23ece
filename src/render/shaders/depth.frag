#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// For the ground's shadow, and for the solid parts of a blended mesh.

#include "render/shaders/cutout.glsl"

layout(location = 0) out vec4 o_color;

void main() {
  cut_out();
  // The ground looks up. Red is the shade of all that is above it, and green of what nearly
  // touches.
  float nearness = 1.0 - gl_FragCoord.z;
  o_color = HAS(kAlphaBlend) ? vec4(0.0) : vec4(nearness, pow(max(nearness, 1e-3), 12.0), 0.0, 1.0);
}

#ifdef GAME_CODE
#include "game_fragment_code.glsl"
#endif
