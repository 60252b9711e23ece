// The pieces of glTF 2.0's appendix B, and the lights. mesh.frag and layered.frag put them
// together.

#include "render/shaders/environment.glsl"

layout(set = 1, binding = 14) uniform highp sampler2DShadow shadow_map;

const float kPi = 3.14159265;

float fifth_power(float x) {
  float square = x * x;
  return square * square * x;
}

// GGX times the visibility and pi. Hammon's form of Smith's term needs no square root.
float specular_lobe(float n_dot_h, float n_dot_l, float n_dot_v, float alpha) {
  float cosine2 = clamp(n_dot_h * n_dot_h, 0.0, 1.0);
  float peak = (1.0 - cosine2) + cosine2 * (alpha * alpha);
  float shadowing = n_dot_l * (2.0 * (n_dot_v - alpha * n_dot_v) + alpha) + alpha * n_dot_v;
  return alpha * alpha / (peak * peak * (shadowing + shadowing));
}

// How much of an even light the specular lobe reflects. The two terms are least-squares fits to
// the lobe's integral, with root mean square errors of 0.014 and 0.006.
vec3 specular_albedo(vec3 f0, float f90, float n_dot_v, float roughness) {
  float alpha = roughness * roughness;
  float lost = alpha * (1.030 - 0.956 * alpha + n_dot_v * (3.492 * alpha - 1.284));
  float edge = 1.0 - n_dot_v;
  float grazing = (edge * edge) * (edge * edge) * min(edge, max(0.982 - 1.468 * roughness, 0.073));
  float scale = 1.0 / (1.0 + lost) - grazing;
  float bias = f90 * grazing;
  // (f0 * scale + bias) * (1 + f0 * lost): light that bounces again between microfacets comes back.
  return f0 * (f0 * (scale * lost) + (bias * lost + scale)) + bias;
}

// A rough lobe leans from the mirror direction towards the normal. Not normalised.
vec3 lobe_direction(vec3 to_eye, vec3 normal, float roughness) {
  float alpha = roughness * roughness;
  return normal * (2.0 * dot(normal, to_eye) + 4.5 * (alpha * alpha)) - to_eye;
}

// The direction towards a light, and in w the share of it that arrives. The colour is in lux over
// pi, and exposed.
vec4 reach_of_light(int light, vec3 position, out vec3 color) {
  vec4 color_and_range = frame.lights[3 * light + 1];
  color = color_and_range.rgb;
  vec4 place = frame.lights[3 * light];
  vec4 reach = vec4(place.xyz, 1.0);
  if (place.w != 0.0) {
    vec3 offset = place.xyz - position;
    float squared = max(dot(offset, offset), 1e-8);
    float nearness = inversesqrt(squared);
    reach.xyz = offset * nearness;
    float range = squared * color_and_range.w;
    float root = clamp(dot(frame.lights[3 * light + 2], reach), 0.0, 1.0) * nearness;
    reach.w = clamp(1.0 - range * range, 0.0, 1.0) * root * root;
  }
  return reach;
}

// How much of a light is not blocked. Four bilinear comparisons make a 3x3 tent.
float unshadowed(int light, vec3 position, vec3 normal) {
  vec3 lift_and_corner = frame.shadow_places[light].xyz;
  vec4 place = frame.shadow_matrices[light] * vec4(position, 1.0);
  place += frame.shadow_matrices[light] * vec4(normal * (lift_and_corner.x * place.w), 0.0);
  vec3 spot = place.xyz / max(place.w, 1e-20);
  float side = frame.shadow_side;
  vec2 texel = spot.xy * side;
  if (HAS(kMoreShadows)) {
    texel = clamp(texel, 2.0, side - 2.0) + lift_and_corner.yz;
    side *= 2.0;
  }
  vec2 corner = floor(texel + 0.5);
  vec2 past = texel + 0.5 - corner;
  vec2 low_weight = 3.0 - 2.0 * past;
  vec2 high_weight = 1.0 + 2.0 * past;
  vec2 low = (corner - 1.5 + (2.0 - past) / low_weight) / side;
  vec2 high = (corner + 0.5 + past / high_weight) / side;
  float depth = min(spot.z, 1.0);
  float lit = low_weight.y * (low_weight.x * texture(shadow_map, vec3(low, depth)) +
                              high_weight.x * texture(shadow_map, vec3(high.x, low.y, depth))) +
              high_weight.y * (low_weight.x * texture(shadow_map, vec3(low.x, high.y, depth)) +
                               high_weight.x * texture(shadow_map, vec3(high, depth)));
  // The shadow fades out at the map's edge.
  vec2 inside = min(spot.xy, 1.0 - spot.xy);
  return mix(1.0, lit / 16.0, clamp(50.0 * min(inside.x, inside.y), 0.0, 1.0));
}

// A lone shadow is looked up before the lights' loop, and those of an atlas within it.
float lone_shadow(vec3 position, vec3 normal) {
  float share = 1.0;
  if (HAS(kShadow) && !HAS(kMoreShadows)) share = unshadowed(0, position, normal);
  return share;
}

float shadow_of_light(int light, float lone, vec3 position, vec3 normal) {
  float share = light == 0 ? lone : 1.0;
  if (HAS(kMoreShadows)) {
    if (light < int(frame.shadow_count)) share = unshadowed(light, position, normal);
  }
  return share;
}
