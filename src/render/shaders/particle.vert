#version 310 es
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/particle_block.glsl"
#include "rhi/shaders/target.glsl"

layout(location = 0) in vec2 a_corner;  // From -0.5 to 0.5.
layout(location = 1) in vec4 a_position_and_size;
layout(location = 2) in vec4 a_color;
layout(location = 3) in float a_rotation;
layout(location = 4) in vec2 a_cell;  // Its low and high halves, over 65535.

layout(location = 0) out vec4 v_color;
layout(location = 1) out vec3 v_uv_and_fog;

void main() {
  vec3 centre = vec4(a_position_and_size.xyz, 1.0) *
                mat3x4(particles.world[0], particles.world[1], particles.world[2]);
  vec2 corner = a_corner * vec2(1.0, particles.right.w) * a_position_and_size.w;
  corner = cos(a_rotation) * corner + sin(a_rotation) * vec2(-corner.y, corner.x);
  vec3 position = centre + corner.x * particles.right.xyz + corner.y * particles.up.xyz;
  gl_Position = rhi_to_target(frame.view_projection * vec4(position, 1.0));

  uvec2 halves = uvec2(a_cell * 65535.0 + 0.5);
  uint cell = halves.x | (halves.y << 16);
  uvec2 sheet = uvec2(particles.style.xy);
  vec2 place = vec2(cell % sheet.x, cell / sheet.x % sheet.y);
  vec2 uv = vec2(0.5 + a_corner.x, 0.5 - a_corner.y);
  float depth = frame.eye.w == 0.0 ? frame.eye_depth - dot(centre, frame.eye.xyz)
                                   : distance(centre, frame.eye.xyz);
  float clear = exp(-frame.fog_density * max(depth - frame.fog_start, 0.0));
  v_uv_and_fog = vec3(particles.style.z > 0.0 ? (place + uv) / particles.style.xy : uv,
                      frame.fog_color.a * (1.0 - clear));
  v_color = a_color;
}
