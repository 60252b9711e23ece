// The metallic-roughness model of glTF 2.0, appendix B.

#include "render/shaders/environment.glsl"

struct Surface {
  vec3 normal;
  vec3 to_eye;
  float n_dot_v;
  vec3 diffuse;
  vec3 f0;
  float roughness;
};

// The BRDF times the cosine.
vec3 reflectance(Surface surface, vec3 to_light) {
  vec3 halfway = normalize(to_light + surface.to_eye);
  float n_dot_l = max(dot(surface.normal, to_light), 0.0);
  float n_dot_h = dot(surface.normal, halfway);
  float n_dot_v = surface.n_dot_v;
  float alpha = surface.roughness * surface.roughness;
  float alpha2 = alpha * alpha;

  float peak = max(1.0 - n_dot_h * n_dot_h, 0.0) + n_dot_h * n_dot_h * alpha2;
  float shadowing = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha2)) +
                    n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha2));
  float specular = 0.5 * alpha2 / (peak * peak * shadowing);

  float edge = 1.0 - dot(surface.to_eye, halfway);
  float edge2 = edge * edge;
  vec3 fresnel = mix(surface.f0, vec3(1.0), edge2 * edge2 * edge);
  return mix(surface.diffuse, vec3(specular), fresnel) * (n_dot_l / 3.14159265);
}

vec3 punctual_light(Surface surface, vec3 position) {
  if (!HAS(kManyLights)) {
    return frame.lights[0].color.rgb * reflectance(surface, frame.lights[0].position.xyz);
  }
  vec3 sum = vec3(0.0);
  for (int i = 0; i < frame.light_count; ++i) {
    vec3 offset = frame.lights[i].position.xyz - position * frame.lights[i].position.w;
    float squared = max(dot(offset, offset), 1e-8);
    vec3 to_light = offset * inversesqrt(squared);
    float reach = squared * frame.lights[i].color.w;
    float cone = clamp(dot(frame.lights[i].cone, vec4(to_light, 1.0)), 0.0, 1.0);
    float strength = max(1.0 - reach * reach, 0.0) * cone * cone / squared;
    sum += frame.lights[i].color.rgb * strength * reflectance(surface, to_light);
  }
  return sum;
}

vec3 environment_light(Surface surface) {
  vec2 albedo = specular_albedo(surface.n_dot_v, surface.roughness);
  // The second factor returns the light that bounces more than once between microfacets.
  vec3 specular =
      (surface.f0 * albedo.x + albedo.y) * (1.0 + surface.f0 * (1.0 / (albedo.x + albedo.y) - 1.0));
  float alpha = surface.roughness * surface.roughness;
  // A rough lobe leans from the mirror direction towards the normal.
  vec3 lobe = normalize(mix(reflect(-surface.to_eye, surface.normal), surface.normal, alpha));
  return specular * environment(lobe, alpha) +
         (1.0 - specular) * surface.diffuse * environment(surface.normal, 1.0);
}

// Khronos PBR Neutral: base colours pass unchanged, and only highlights are compressed.
vec3 tone_map(vec3 color) {
  const float kKnee = 0.76;
  float darkest = min(min(color.r, color.g), min(color.b, 0.08));
  color -= darkest * (1.0 - 6.25 * darkest);
  float brightest = max(max(color.r, color.g), max(color.b, kKnee));
  float compressed = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (brightest + 1.0 - 2.0 * kKnee);
  float saturation = 1.0 / (1.0 + 0.15 * (brightest - compressed));
  return compressed * mix(vec3(1.0), color / brightest, saturation);
}
