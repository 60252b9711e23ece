#version 310 es
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/mesh_blocks.glsl"
#include "rhi/shaders/target.glsl"

layout(set = 0, binding = 2, std140) uniform Joints {
  vec4 rows[3 * kMaxJoints];
} joints;

layout(set = 0, binding = 3, std140) uniform Morphs {
  ivec4 shape;               // How many targets follow, and how many texels a vertex has in each.
  vec4 targets[kMaxMorphs];  // The weight, then a MorphSpan's first texel, first vertex and count.
} morphs;

layout(set = 1, binding = 12) uniform highp sampler2D morph_deltas;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec4 a_uv_sets;
layout(location = 4) in vec4 a_color;
layout(location = 5) in vec4 a_joints;  // Over 65535.
layout(location = 6) in vec4 a_weights;
layout(location = 7) in vec4 a_world_x;
layout(location = 8) in vec4 a_world_y;
layout(location = 9) in vec4 a_world_z;
layout(location = 10) in vec4 a_base_color;

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_tangent;
layout(location = 3) out vec4 v_uv;
layout(location = 4) out vec4 v_color;
layout(location = 5) out float v_scale;

#ifdef GAME_CODE
#include "render/shaders/game_inputs.glsl"
layout(location = 6) out vec4 v_custom;
void vertex();
#endif

vec3 morph_delta(int texel) {
  ivec2 place = ivec2(texel & ((1 << kMorphRowShift) - 1), texel >> kMorphRowShift);
  return texelFetch(morph_deltas, place, 0).xyz;
}

// Negative if the target leaves this vertex alone. A negative count stands for an indexed span.
int morph_texel(vec4 target, int streams) {
  int place = gl_VertexIndex - int(target.z);
  if (place < 0 || place >= int(abs(target.w))) return -1;
  if (target.w > 0.0) return int(target.y) + place * streams;
  ivec2 group = ivec2(morph_delta(int(target.y) + (place >> 4)).xy);
  int bit = 1 << (place & 15);
  if ((group.y & bit) == 0) return -1;
  // GLSL ES 3.00 has no bitCount.
  int before = group.y & (bit - 1);
  before -= (before >> 1) & 0x5555;
  before = (before & 0x3333) + ((before >> 2) & 0x3333);
  before = (before + (before >> 4)) & 0x0F0F;
  return group.x + ((before + (before >> 8)) & 31) * streams;
}

vec4 skinned_row(ivec4 rows) {
  return a_weights.x * joints.rows[rows.x] + a_weights.y * joints.rows[rows.y] +
         a_weights.z * joints.rows[rows.z] + a_weights.w * joints.rows[rows.w];
}

void main() {
  vec3 position = a_position;
  vec3 normal = a_normal.xyz;
  vec3 tangent = a_tangent.xyz;
  if (HAS(kMorphs)) {
    int streams = morphs.shape.y;
    for (int i = 0; i < morphs.shape.x; ++i) {
      float weight = morphs.targets[i].x;
      int texel = morph_texel(morphs.targets[i], streams);
      if (texel < 0) continue;
      position += weight * morph_delta(texel);
      if (HAS(kNormals) && streams > 1) normal += weight * morph_delta(texel + 1);
      if (HAS(kTangents) && streams > 2) tangent += weight * morph_delta(texel + 2);
    }
  }

  v_uv = HAS(kSeparateUvs) ? a_uv_sets : vec4(map_uv(0, a_uv_sets), 0.0, 0.0);
  v_color = HAS(kColors) ? a_color * a_base_color : a_base_color;
#ifdef GAME_CODE
  POSITION = position;
  NORMAL = HAS(kNormals) ? normal : vec3(0.0);
  TEXCOORD = v_uv.xy;
  COLOR = v_color;
  CUSTOM = vec4(position, 1.0);
  vertex();
  position = POSITION;
  normal = NORMAL;
  v_uv.xy = TEXCOORD;
  v_color = COLOR;
  v_custom = CUSTOM;
#endif

  vec4 x = a_world_x;
  vec4 y = a_world_y;
  vec4 z = a_world_z;
  if (HAS(kSkin)) {
    ivec4 rows = 3 * ivec4(a_joints * 65535.0 + 0.5);
    x = skinned_row(rows);
    y = skinned_row(rows + 1);
    z = skinned_row(rows + 2);
  }
  vec4 world = vec4(vec4(position, 1.0) * mat3x4(x, y, z), 1.0);
  v_position = world.xyz;

  if (HAS(kNormals)) {
    // The cofactors are the inverse transpose times the determinant.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    float mirror = dot(x.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = mirror * direction_of(normal * cofactors);
    if (HAS(kTangents)) {
      v_tangent = vec4(tangent * mat3(x.xyz, y.xyz, z.xyz), mirror * a_tangent.w);
    }
  }
  if (HAS_LAYER(kVolume)) {
    v_scale =
        length((HAS(kNormals) ? direction_of(normal) : vec3(0.57735)) * mat3(x.xyz, y.xyz, z.xyz));
  }
  if (HAS(kPoints)) gl_PointSize = frame.point_size;
  gl_Position = rhi_to_target(frame.view_projection * world);
}

#ifdef GAME_CODE
#include "game_vertex_code.glsl"
#endif
