#version 310 es
#extension GL_GOOGLE_include_directive : require
precision mediump float;
precision highp int;

#include "render/shaders/constants.glsl"

layout(constant_id = 0) const uint kVariant = 0u;

layout(set = 1, binding = 0) uniform mediump sampler2D image;

layout(location = 0) in highp vec2 v_uv;
layout(location = 1) in vec4 v_color;

layout(location = 0) out vec4 o_color;

void main() {
  o_color = v_color;
  if (kVariant == kSprites) o_color *= texture(image, v_uv);
  if (kVariant == kGlyphs) o_color *= texture(image, v_uv).r;
}
