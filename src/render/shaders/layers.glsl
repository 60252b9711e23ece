// The lobes and layers of the KHR_materials extensions, each by its specification.

float largest(vec3 color) { return max(color.r, max(color.g, color.b)); }

// As specular_lobe, with another roughness along the tangent. Vectors are in the surface's frame.
float brushed_lobe(vec3 halfway, vec3 to_light, vec3 to_eye, vec2 alphas) {
  vec3 stretched = halfway / vec3(alphas, 1.0);
  float peak = dot(stretched, stretched);
  vec3 scale = vec3(alphas, 1.0);
  float shadowing = to_light.z * length(to_eye * scale) + to_eye.z * length(to_light * scale);
  return 0.5 / max(alphas.x * alphas.y * peak * peak * shadowing, 1e-12);
}

float sheen_fit(float cosine, float alpha) {
  float smoothness = (1.0 - alpha) * (1.0 - alpha);
  vec4 terms = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760),
                   vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
  return terms.x / (1.0 + terms.y * pow(max(cosine, 1e-4), terms.z)) + terms.w * cosine +
         mix(-4.32054, -4.85967, smoothness);
}

float sheen_hidden(float cosine, float alpha) {
  float fit = sheen_fit(min(cosine, 1.0 - cosine), alpha);
  return exp(cosine < 0.5 ? fit : 2.0 * sheen_fit(0.5, alpha) - fit);
}

// Conty and Kulla's distribution, times its visibility and pi.
float sheen_lobe(float n_dot_h, float n_dot_l, float n_dot_v, float alpha) {
  float density = (1.0 + 0.5 / alpha) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-6), 0.5 / alpha);
  float hidden = 1.0 + sheen_hidden(n_dot_v, alpha) + sheen_hidden(n_dot_l, alpha);
  return density * min(1.0 / max(4.0 * hidden * n_dot_v * n_dot_l, 1e-6), 1.0);
}

// A least-squares fit to that lobe's integral, with a root mean square error of 0.015.
float sheen_albedo(float n_dot_v, float roughness) {
  return exp2(-0.030 - 0.338 * roughness +
              n_dot_v * (0.766 * roughness - 0.535 - 2.593 / (roughness + 0.1)));
}

// The eye's response to a path difference in micrometres: Belcour and Barla's Gaussians, in sRGB.
vec3 fringe_color(float path, vec3 shift) {
  const vec4 kHeights = vec4(0.84659, 1.00022, 1.00112, 0.15387);  // X has the first and the last.
  const vec4 kFrequencies = vec4(10.5620, 11.2802, 13.8758, 14.0737);
  const vec4 kWidths = vec4(0.17085, 0.36733, 0.26104, 0.17877);
  const mat3 kXyzToRgb = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259,
                              -0.4985314, 0.0415560, 1.0572252);
  vec4 waves = kHeights * cos(kFrequencies * path + shift.xyzx) * exp(-kWidths * path * path);
  return kXyzToRgb * vec3(waves.x + waves.w, waves.yz);
}

// The reflectance of a film in air, over a base whose own is `f0`.
vec3 thin_film(vec3 f0, float ior, float nanometres, float cosine) {
  ior = mix(1.0, ior, smoothstep(0.0, 0.03, nanometres));  // Too thin to be there.
  float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  float top_root = (ior - 1.0) / (ior + 1.0);
  float top = mix(top_root * top_root, 1.0, fifth_power(1.0 - cosine));
  vec3 root = sqrt(clamp(f0, 0.0, 0.9999));
  vec3 base_ior = (1.0 + root) / (1.0 - root);
  vec3 bottom_root = (base_ior - ior) / (base_ior + ior);
  vec3 bottom = mix(bottom_root * bottom_root, vec3(1.0), fifth_power(1.0 - inner_cosine));

  vec3 shift = kPi * (1.0 + step(base_ior, vec3(ior)));
  float path = 0.002 * ior * nanometres * inner_cosine;
  vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
  vec3 from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
  vec3 decay = sqrt(round_trip);
  vec3 fringes =
      decay * (fringe_color(path, shift) + decay * fringe_color(2.0 * path, 2.0 * shift));
  return max(top + from_below + 2.0 * (from_below - (1.0 - top)) * fringes, 0.0);
}
