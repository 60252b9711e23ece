#define BURNT PARAMETER(0).y

void fragment() {
  float left = 1.0 - TEXCOORD.x + 0.3 * texture(TEXTURE_0, TEXCOORD).r - BURNT;
  EMISSIVE = vec3(4.0, 1.0, 0.1) * (1.0 - smoothstep(0.0, 0.08, left));
  if (left < 0.0) discard;
}
