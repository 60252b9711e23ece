#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// A plain metallic-roughness material, or an unlit one.

#include "render/shaders/surface.glsl"
#ifdef GAME_CODE
#include "render/shaders/game_surface.glsl"
#endif

layout(location = 0) out vec4 o_color;

vec3 shade(vec3 base, float side) {
  vec3 to_eye = direction_to_eye();
  vec3 smooth_normal = surface_normal(to_eye, side);
#ifdef GAME_CODE
  vec3 normal = direction_of(NORMAL);
#else
  vec3 normal = smooth_normal;
  if (HAS_MAP(2)) {
    vec2 uv = UV(2);
    normal = bumped_normal(surface_frame(normal, side, uv), texture(normal_map, uv).xyz,
                           material.normal_scale);
  }
#endif
  vec2 rough_metal = roughness_and_metalness();
  float roughness = drawn_roughness(rough_metal.x, smooth_normal);
  float signed_n_dot_v = dot(normal, to_eye);
  float n_dot_v = max(abs(signed_n_dot_v), 1e-3);
  vec3 diffuse = base * (0.96 - 0.96 * rough_metal.y);  // What Fresnel leaves of it, head on.
  vec3 f0 = base * rough_metal.y + (0.04 - 0.04 * rough_metal.y);

  vec3 specular = specular_albedo(f0, 1.0, n_dot_v, roughness);
  float ambient = ambient_strength();
  vec3 matte = diffuse * (ambient * (environment_diffuse(normal) / 0.96));
  vec3 mirrored = ambient * environment(lobe_direction(to_eye, normal, roughness), roughness);
  vec3 light = specular * (mirrored - matte) + (matte + emission());

  float lone = lone_shadow(v_position, smooth_normal);
  for (int i = 0; i < LIGHT_COUNT; ++i) {
    vec3 color;
    vec4 reach = reach_of_light(i, v_position, color);
    if (HAS(kShadow)) reach.w *= shadow_of_light(i, lone, v_position, smooth_normal);
    // The halfway vector's cosines, without the vector.
    float signed_n_dot_l = dot(normal, reach.xyz);
    float n_dot_l = clamp(signed_n_dot_l, 0.0, 1.0);
    float halfway2 = max(2.0 + 2.0 * dot(to_eye, reach.xyz), 1e-6);
    float inverse_length = inversesqrt(halfway2);
    float lobe = specular_lobe((signed_n_dot_l + signed_n_dot_v) * inverse_length, n_dot_l, n_dot_v,
                               roughness * roughness);
    float edge = fifth_power(1.0 - 0.5 * halfway2 * inverse_length);
    float arriving = reach.w * n_dot_l;
    float reflected = lobe * arriving;
    float white = reflected * edge;
    light += color * (diffuse * (arriving - arriving * edge) + (f0 * (reflected - white) + white));
  }
  return light;
}

void main() {
  basics = frame.basics;
#ifdef GAME_CODE
  run_game_code(gl_FrontFacing ? 1.0 : -1.0);
#endif
  vec4 base = base_color();
  vec3 color;
  if (HAS(kLit)) {
    color = from_light(shade(base.rgb, gl_FrontFacing ? 1.0 : -1.0));
  } else {
    color = from_shown(base.rgb + emission());  // An unlit material has none, but points may.
  }
  o_color = to_target(fogged(color), coverage(base.a));
}

#ifdef GAME_CODE
#include "game_fragment_code.glsl"
#endif
