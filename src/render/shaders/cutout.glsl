// What the shaders that only need a mesh's depth share.

#ifdef GAME_CODE

#include "render/shaders/surface.glsl"
#include "render/shaders/game_surface.glsl"

void cut_out() {
  run_game_code(1.0);
  coverage(COLOR.a);
}

#else

#include "render/shaders/mesh_blocks.glsl"
#include "render/shaders/mesh_inputs.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D base_color_map;

void cut_out() {
  if (HAS(kAlphaMask)) {
    float alpha = v_color.a;
    if (HAS(kFirstMap)) alpha *= texture(base_color_map, v_uv.xy).a;
    if (alpha < material.alpha_cutoff) discard;
  }
}

#endif
