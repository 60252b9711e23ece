// What one group's particles share. shader_interface.h has the same layout.

#include "render/shaders/frame.glsl"

layout(set = 0, binding = 1, std140) uniform Particles {
  vec4 world[3];  // Rows.
  vec4 right;     // In the world, for a size of 1. In w, a particle's height over its width.
  vec4 up;
  vec4 style;  // The sheet's columns and rows; 1 with a texture; 1 to add.
} particles;
