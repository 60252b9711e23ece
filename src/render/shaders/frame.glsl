// What a pass's draws share. shader_interface.h has the same layout.

#include "render/shaders/constants.glsl"

layout(constant_id = 0) const uint kVariant = 0u;
#define HAS(feature) ((kVariant & (feature)) != 0u)

// Some Adreno drivers keep a struct's members in 16 bits, so no shader has a struct.
layout(set = 0, binding = 0, std140) uniform Frame {
  mat4 view_projection;
  vec4 eye;            // With w = 0, the direction towards an orthographic camera.
  vec4 lamps;          // The x and z of the axes of the studio's first two lamps, as rotated.
  vec4 basics;         // What every pixel needs, in one load; see below.
  vec4 fog_color;
  vec2 environment_turn;  // The cosine and sine of its rotation.
  float mirror_level;     // Of the environment map.
  float point_size;
  float fog_density;
  float fog_start;
  float shadow_side;    // Of one light's map, in texels.
  float shadow_count;
  float eye_depth;      // An orthographic camera's position, dotted with `eye`.
  mat4 shadow_matrices[kMaxShadows];  // From the world to a map's coordinates and depth.
  // How far a point is lifted off its surface, at a distance of 1; and the map's corner in an atlas.
  vec4 shadow_places[kMaxShadows];
  // Three for each light: its position, or with w = 0 the direction towards it; its colour, with
  // 1 / range squared in w; and its cone, which is dotted with (the direction towards it, 1).
  vec4 lights[3 * kMaxLights];
} frame;

vec4 basics;  // Set first in a fragment shader's main.
#define ENVIRONMENT_INTENSITY basics.x  // Times the exposure.
#define LIGHT_COUNT int(basics.y)
// What the pass's target holds is told by numbers, so that all passes share their programs and none
// pays for a branch.
#define TONE_GAIN basics.z   // 1, or far less for a target that holds radiance.
#define TOE_SLOPE basics.w   // That of the sRGB curve, or 1 for a linear target.
#define HOLDS_RADIANCE (TONE_GAIN < 1.0)

// Zero for zero, as a flattening scale or a face with collapsed coordinates gives.
vec3 direction_of(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-36)); }
