// From exposed light to what the pass's target holds.

// Khronos PBR Neutral: base colours pass unchanged, and only highlights are compressed. For
// radiance the toe all but vanishes and the knee is at 64, which keeps a half float finite.
vec3 from_light(vec3 color) {
  const float kKnee = 0.76;
  float darkest = min(min(color.r, color.g), min(color.b, 0.08 * TONE_GAIN));
  color += darkest * (6.25 * darkest - 1.0);
  float brightest = max(max(max(color.r, color.g), color.b) * TONE_GAIN, kKnee);
  float compressed = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (brightest + (1.0 - 2.0 * kKnee));
  float excess = brightest * (brightest - compressed);  // It turns the colour towards white.
  return (0.15 * excess + color) * (compressed / (0.15 * excess + brightest));
}

// Within 0.16 of 255 of the sRGB curve, at a third of the cost of pow. With a slope of 1, it is the
// straight toe all the way.
vec3 encode(vec3 color, float toe_slope) {
  vec3 inverse_root = inversesqrt(color + 0.00492224);
  vec3 curve = (1.0762732 * color - 0.0029312) * inverse_root + (0.0364797 - 0.1077927 * color);
  // Below the join the curve lies under the toe, so it is held at the join's value.
  return min(toe_slope * color, max(curve, toe_slope > 1.0 ? 0.04045 : 1e4));
}

// For a colour that is to be shown as it is. Glass tone maps what it lets through, so this adds
// what the curve takes from darks and mid-tones. frame_block.cpp does the same for the background.
vec3 from_shown(vec3 color) {
  color = clamp(color, 0.0, 1.0);
  float darkest = min(min(color.r, color.g), min(color.b, 0.04));
  return HOLDS_RADIANCE ? color + (0.4 * sqrt(darkest) - darkest) : color;
}

vec4 to_target(vec3 color, float alpha) { return vec4(encode(color, TOE_SLOPE) * alpha, alpha); }
