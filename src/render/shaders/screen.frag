#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

// The quads that are not meshes. Each variant gives v_value its own meaning.

#include "render/shaders/frame.glsl"
#include "render/shaders/environment.glsl"
#include "render/shaders/output.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D image;

layout(location = 0) in vec4 v_value;

layout(location = 0) out vec4 o_color;

vec4 sky(vec3 direction) {
  vec3 radiance = HAS(kEnvironmentMap) ? map_radiance(direction, 0.0) : environment(direction, 0.2);
  return to_target(from_light(ENVIRONMENT_INTENSITY * radiance), 1.0);
}

// One axis of a Gaussian: a wide one for red, and a narrow one for green.
vec4 blur(vec2 uv, vec2 stride) {
  vec3 sum = vec3(0.0);
  for (int i = -6; i <= 6; ++i) {
    vec2 offset = float(i) * stride;
    sum += exp(-0.09 * float(i * i)) * vec3(textureLod(image, uv + offset, 0.0).r,
                                            textureLod(image, uv + 0.25 * offset, 0.0).g, 1.0);
  }
  return vec4(sum.xy / sum.z, 0.0, 1.0);
}

// `power` makes up for a target that blends in linear light.
vec4 ground(vec2 uv, float darkness, float power) {
  vec2 lit = 1.0 - vec2(0.6, 0.8) * texture(image, uv).rg;
  return vec4(0.0, 0.0, 0.0, 1.0 - pow(mix(1.0, lit.x * lit.y, darkness), power));
}

vec4 to_window(vec2 uv) {
  vec4 color = texture(image, uv);
  // Added light over a see-through background is brighter than its alpha, which a window may not be.
  color.a = max(max(color.r, color.g), max(color.b, color.a));
  return vec4(encode(clamp(color.rgb / max(color.a, 1e-4), 0.0, 1.0), 12.92) * color.a, color.a);
}

void main() {
  basics = frame.basics;
  if (HAS(kSky)) o_color = sky(v_value.xyz);
  if (HAS(kBlur)) o_color = blur(v_value.xy, v_value.zw);
  if (HAS(kGround)) o_color = ground(v_value.xy, v_value.z, v_value.w);
  if (HAS(kToWindow)) o_color = to_window(v_value.xy);
}
