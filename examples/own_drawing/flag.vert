#define TIME PARAMETER(0).x

void vertex() {
  float phase = 5.0 * POSITION.x - 4.0 * TIME;
  POSITION.z += 0.15 * TEXCOORD.x * sin(phase);
  NORMAL = normalize(vec3(-0.75 * TEXCOORD.x * cos(phase), 0.0, 1.0));
}
