// From exposed light to what the pass's target holds.

// Khronos PBR Neutral: base colours pass unchanged, and only highlights are compressed.
vec3 tone_map(vec3 color) {
  const float kKnee = 0.76;
  float darkest = min(min(color.r, color.g), min(color.b, 0.08));
  color -= darkest * (1.0 - 6.25 * darkest);
  float brightest = max(max(color.r, color.g), max(color.b, kKnee));
  float compressed = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (brightest + (1.0 - 2.0 * kKnee));
  float whiteness = 0.15 * (brightest - compressed);
  float scale = compressed / (brightest + brightest * whiteness);
  return color * scale + scale * brightest * whiteness;
}

// Within 0.16 of 255 of the sRGB curve, at a third of the cost of pow.
vec3 encode_srgb(vec3 color) {
  vec3 inverse_root = inversesqrt(color + 0.00492224);
  vec3 curve = (1.0762732 * color - 0.0029312) * inverse_root + (0.0364797 - 0.1077927 * color);
  // Below the join the curve lies under the line, so it is held at the join's value.
  return min(12.92 * color, max(curve, 0.04045));
}

vec3 from_light(vec3 light) {
  // The limit keeps a half float finite, and a highlight from flooding the blurred levels.
  return frame.target == kRadiance ? min(light, 64.0) : tone_map(light);
}

// For a colour that is to be shown as it is. Glass tone maps what it lets through, so this adds what
// the curve takes from darks and mid-tones. frame_block.cpp does the same for the background.
vec3 from_shown(vec3 color) {
  color = clamp(color, 0.0, 1.0);
  float darkest = min(min(color.r, color.g), min(color.b, 0.04));
  return frame.target == kRadiance ? color + (0.4 * sqrt(darkest) - darkest) : color;
}

vec4 to_target(vec3 color, float alpha) {
  if (frame.target == kEncoded) color = encode_srgb(color);
  return vec4(color * alpha, alpha);
}
