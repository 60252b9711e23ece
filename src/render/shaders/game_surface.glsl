// Runs a game's fragment code, which the including file ends with.

#include "render/shaders/game_inputs.glsl"

vec3 TO_EYE;
vec3 EMISSIVE;
float ROUGHNESS;
float METALLIC;

void fragment();

void run_game_code(float side) {
  POSITION = v_position;
  TO_EYE = direction_to_eye();
  NORMAL = surface_normal(TO_EYE, side);
  if (HAS_MAP(2)) {
    vec2 uv = UV(2);
    NORMAL = bumped_normal(surface_frame(NORMAL, side, uv), texture(normal_map, uv).xyz,
                           material.normal_scale);
  }
  TEXCOORD = v_uv.xy;
  CUSTOM = v_custom;
  COLOR = base_color();
  EMISSIVE = emission();
  vec2 rough_metal = roughness_and_metalness();
  ROUGHNESS = rough_metal.x;
  METALLIC = rough_metal.y;
  fragment();
}

// From here on, these give what the game's code has left.
#define base_color() COLOR
#define emission() (max(EMISSIVE, 0.0) * EXPOSURE)
#define roughness_and_metalness() clamp(vec2(ROUGHNESS, METALLIC), 0.0, 1.0)
