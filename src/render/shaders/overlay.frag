#version 310 es
#extension GL_GOOGLE_include_directive : require
precision mediump float;
precision highp int;

#include "render/shaders/constants.glsl"

layout(constant_id = 0) const uint kVariant = 0u;

layout(set = 1, binding = 0) uniform mediump sampler2D image;

layout(location = 0) in highp vec2 v_uv;
layout(location = 1) in vec4 v_color;
layout(location = 2) flat in highp vec4 v_cell;
layout(location = 3) flat in float v_level;

layout(location = 0) out vec4 o_color;

// A texel of a level is the mean of a square of the first, so those across the cell's edge are
// kept out of the filter.
vec4 sample_cell(highp float level) {
  highp vec2 size = vec2(textureSize(image, 0));
  highp float scale = 1.0 / float(1 << int(level));
  highp vec2 at = clamp(v_uv * size * scale, ceil(v_cell.xy * scale) + 0.5,
                        floor(v_cell.zw * scale) - 0.5);
  return textureLod(image, at / floor(size * scale), level);
}

void main() {
  o_color = v_color;
  if (kVariant == kSprites) o_color *= texture(image, v_uv);
  if (kVariant == kGlyphs) o_color *= texture(image, v_uv).r;
  if (kVariant == kSpriteParts) {
    vec4 color = sample_cell(floor(v_level));
    if (fract(v_level) > 0.0) color = mix(color, sample_cell(ceil(v_level)), fract(v_level));
    o_color *= color;
  }
}
