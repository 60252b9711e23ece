#version 450

layout(constant_id = 0) const uint kVariant = 0u;  // 1 reads the cube map, towards `direction`.
layout(constant_id = 1) const uint kShaded = 0u;   // 1 compares direction.z with the shadow map.

layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec4 v_color;

// As long as a block may be, though only its front is filled.
layout(set = 0, binding = 3, std140) uniform Paint {
  vec4 tint;
  vec4 direction;
  vec4 unread[1022];
};
layout(set = 1, binding = 0) uniform sampler2D picture;
layout(set = 1, binding = 9) uniform samplerCube cube;
layout(set = 1, binding = 15) uniform sampler2DShadow shadow;

layout(location = 0) out vec4 result;

void main() {
  result = v_color * tint * (kVariant == 1u ? texture(cube, direction.xyz) : texture(picture, v_uv));
  if (kShaded == 1u) result *= texture(shadow, vec3(v_uv, direction.z));
}
