// Light from all around: the user's filtered map, or a grey photographer's studio with a floor, a
// ceiling and three round lamps. That is filtered in closed form, so nothing is computed or
// uploaded at start.

layout(set = 1, binding = 13) uniform mediump samplerCube environment_map;

const float kLastRoughnessLevel = 5.0;

vec3 map_radiance(vec3 direction, float level) {
  vec2 turn = frame.environment_turn;
  direction.xz = turn.x * direction.xz + turn.y * vec2(-direction.z, direction.x);
  return textureLod(environment_map, direction, level).rgb;
}

// A blur of 0 is a mirror's view, and 1 is the cosine lobe.
float studio_radiance(vec3 direction, float blur) {
  const float kFloor = 0.2;
  const float kCeiling = 0.48;
  const float kLampArea = 0.039;  // As 1 - cos of its radius, in which solid angle is linear.
  const float kLampRadiance = 3.0;

  // A lamp is a flat disc with a skirt that falls as a square. Dividing by the area keeps its
  // power.
  const vec2 kSkirt = vec2(0.012, 1.7);  // Its width in a mirror, and for each unit of blur.
  const vec2 kAreaOverPower = (kSkirt / 3.0 + vec2(kLampArea, 0.0)) / (kLampArea * kLampRadiance);
  float slope = 1.0 / (kSkirt.x + kSkirt.y * blur);
  float inverse_length = inversesqrt(dot(direction, direction));
  vec3 steep = direction * (inverse_length * slope);
  float at_zero = 1.0 + (kLampArea - 1.0) * slope;

  // A key light above and in front, a rim light opposite it, and a fill light to the right.
  vec4 lamps = frame.lamps;
  float up = at_zero + 0.64 * steep.y;
  float front = lamps.x * steep.x + lamps.y * steep.z;
  float fill = lamps.z * steep.x + (lamps.w * steep.z + (at_zero + 0.28 * steep.y));
  vec3 glow = clamp(vec3(up + front, up - front, fill), 0.0, 1.0);

  float room = kFloor + 0.1 * (direction.y * inverse_length) +
               (kCeiling - kFloor) * clamp(0.5 + steep.y, 0.0, 1.0);
  return room + dot(glow, glow) / (kAreaOverPower.x + kAreaOverPower.y * blur);
}

// The mean radiance that a lobe about this direction gathers. The direction need not be normalised.
vec3 environment(vec3 direction, float roughness) {
  vec3 radiance;
  if (HAS(kEnvironmentMap)) {
    radiance = map_radiance(
        direction, frame.mirror_level + kLastRoughnessLevel * roughness * (1.7 - 0.7 * roughness));
  } else {
    radiance = vec3(studio_radiance(direction, roughness * roughness));
  }
  return radiance;
}

// The same for a matte surface. The roughest lobe, seen head on, is the cosine lobe.
vec3 environment_diffuse(vec3 normal) {
  vec3 radiance = vec3(0.54 + 0.418 * normal.y);  // Fits the studio.
  if (HAS(kEnvironmentMap))
    radiance = map_radiance(normal, frame.mirror_level + kLastRoughnessLevel);
  return radiance;
}
