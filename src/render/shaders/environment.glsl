// Light from all around: the user's filtered map, or a photographer's studio with a floor, a ceiling
// and three round lamps. That is filtered in closed form, so nothing is computed or uploaded at start.

layout(set = 1, binding = 13) uniform mediump samplerCube environment_map;

const float kLastRoughnessLevel = 5.0;

vec3 map_radiance(vec3 direction, float level) {
  vec2 turn = frame.environment_turn;
  direction.xz = turn.x * direction.xz + turn.y * vec2(-direction.z, direction.x);
  return textureLod(environment_map, direction, level).rgb;
}

// A blur of 0 is a mirror's view, and 1 is the cosine lobe.
vec3 studio_radiance(vec3 direction, float blur) {
  const vec3 kFloor = vec3(0.21, 0.20, 0.19);
  const vec3 kCeiling = vec3(0.46, 0.48, 0.52);
  const float kLampRadius = 0.3;  // In radians.
  const vec3 kLampRadiances = vec3(3.0, 2.3, 2.8);

  float spread = 0.02 + blur * (2.8 - 1.3 * blur);
  float horizon = clamp(0.5 + direction.y / spread, 0.0, 1.0);
  vec3 room = (kFloor + (kCeiling - kFloor) * horizon) * (1.0 + 0.3 * direction.y);

  // A lamp is a flat disc with a skirt that falls as a square. Solid angle is linear in 1 - cos,
  // which is about half the angle squared, so dividing by the area keeps the lamp's power.
  float inner = clamp(kLampRadius - spread, 0.0, 1.0);
  float outer = kLampRadius + spread;
  float skirt = outer * outer - inner * inner;
  vec3 cosines = vec3(dot(direction, frame.lamp_axes[0].xyz), dot(direction, frame.lamp_axes[1].xyz),
                      dot(direction, frame.lamp_axes[2].xyz));
  float slope = 2.0 / skirt;
  vec3 lamps = clamp(cosines * slope + (0.5 * outer * outer - 1.0) * slope, 0.0, 1.0);
  return room + dot(lamps * lamps, kLampRadiances * (3.0 * kLampRadius * kLampRadius)) /
                    (3.0 * inner * inner + skirt);
}

// The mean radiance that a lobe about this direction gathers. The direction need not be normalised.
vec3 environment(vec3 direction, float roughness) {
  vec3 radiance;
  if (HAS(kEnvironmentMap)) {
    radiance = map_radiance(direction, frame.mirror_level + kLastRoughnessLevel * roughness * (1.7 - 0.7 * roughness));
  } else {
    radiance = studio_radiance(normalize(direction), roughness * roughness);
  }
  return radiance;
}

// The same for a matte surface. The roughest lobe, seen head on, is the cosine lobe.
vec3 environment_diffuse(vec3 normal) {
  vec3 radiance = vec3(0.53, 0.537, 0.554) + vec3(0.40, 0.415, 0.44) * normal.y;  // Fits the studio.
  if (HAS(kEnvironmentMap)) radiance = map_radiance(normal, frame.mirror_level + kLastRoughnessLevel);
  return radiance;
}
