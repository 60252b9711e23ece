// A macro of the game's must not reach the engine's code, which has a variable of this name.
#define color PARAMETER(0)

void fragment() {
  if (CUSTOM.x < PARAMETER(1).x - 1.0) discard;
  COLOR *= color * texture(TEXTURE_0, TEXCOORD) * texture(TEXTURE_3, TEXCOORD);
  EMISSIVE += PARAMETER(2).rgb;
}
