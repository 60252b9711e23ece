// The built-in environment: a photographer's studio with a floor, a ceiling and three round lamps.
// It is filtered for a roughness in closed form, so nothing is computed or uploaded at start.

const vec3 kFloor = vec3(0.21, 0.20, 0.19);
const vec3 kCeiling = vec3(0.46, 0.48, 0.52);
// A key light above and in front, a fill light to the right, and a rim light behind.
const mat3 kLampAxes = mat3(-0.48, 0.64, 0.60, 0.86, 0.28, 0.4266, -0.10, 0.52, -0.8483);
const vec3 kLampRadii = vec3(0.26, 0.34, 0.30);  // In radians.
const vec3 kLampRadiances = vec3(4.0, 1.8, 2.8);

// The mean radiance about a direction. A blur of 0 is a mirror's view, and 1 is the cosine lobe.
vec3 environment(vec3 direction, float blur) {
  float horizon = smoothstep(-1.0, 1.0, direction.y / (0.02 + 1.2 * blur));
  vec3 room = mix(kFloor, kCeiling, horizon) * (1.0 + 0.3 * direction.y);

  // Solid angle is linear in 1 - cos, so dividing by the mean of the edges keeps a lamp's power.
  float spread = 0.02 + blur * (2.4 - 1.2 * blur);
  vec3 inner = max(kLampRadii - spread, 0.0);
  vec3 outer = kLampRadii + spread;
  inner *= 0.5 * inner;
  outer *= 0.5 * outer;
  vec3 lamps = 1.0 - smoothstep(inner, outer, 1.0 - direction * kLampAxes);
  return room + dot(lamps, kLampRadiances * kLampRadii * kLampRadii / (inner + outer));
}

// The specular lobe's albedo as a scale and a bias of F0, from Karis's fit for mobile GPUs.
vec2 specular_albedo(float n_dot_v, float roughness) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float grazing = min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y;
  return fit.zw + grazing * vec2(-1.04, 1.04);
}
