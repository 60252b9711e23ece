#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "reprise/math.h"

namespace reprise::test {

// A stick figure in a .glb, 1.5 m from Foot to Spine, with one arm that points along +X. Its parts
// are unlit squares that face +Z. "Wave" lifts the Arm by a quarter turn in a second, and moves the
// Hips along X by their own height. "Kick" swings the Leg likewise, and holds the Arm down.
struct Figure {
  bool body = true;     // Red squares on the Spine and the Hand.
  bool sleeve = false;  // A square in front of the Hand's, of this colour.
  std::array<int, 3> sleeve_color = {0, 0, 1};
  bool clips = true;
  float height = 1;          // As a factor.
  float arm_droop = 0;       // Of the rest pose, in radians.
  bool odd_axes = false;     // Each joint's frame is turned its own way.
  bool centimetres = false;  // Under a node that also stands it up, as Blender writes FBX rigs.
  std::string prefix;
  float roll = 0;          // Of the arm's frames about its bone, in radians.
  bool rests_low = false;  // With its hips at the origin; only without a skin.

  std::string glb() const;
};

namespace figure_detail {

struct Joint {
  const char* name;
  int parent;
  Vec3 position;
  Quat rotation;
};

inline Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
inline Quat about_z(float radians) { return axis_angle({0, 0, 1}, radians); }

struct Writer {
  int floats(const char* type, std::size_t width, const std::vector<float>& values) {
    return add(type, 5126, values.size() / width, values.data(), values.size() * 4);
  }
  int add(const char* type, int component, std::size_t count, const void* bytes, std::size_t size) {
    views.push_back(
        fmt::format("{{'buffer':0,'byteOffset':{},'byteLength':{}}}", data.size(), size));
    accessors.push_back(fmt::format("{{'bufferView':{},'componentType':{},'type':'{}','count':{}}}",
                                    accessors.size(), component, type, count));
    data.append(static_cast<const char*>(bytes), size);
    return static_cast<int>(accessors.size()) - 1;
  }
  std::string square(Vec3 at, std::uint8_t joint, int material) {
    std::vector<float> corners;
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
      corners.insert(corners.end(), {at.x + (corner % 2 == 0 ? -0.15F : 0.15F),
                                     at.y + (corner < 2 ? -0.15F : 0.15F), at.z});
    }
    const std::vector<std::uint8_t> joints(24, joint);
    const int positions = floats("VEC3", 3, corners);
    const int weights = floats("VEC4", 4, std::vector(24, 0.25F));
    return fmt::format(
        "{{'attributes':{{'POSITION':{},'WEIGHTS_0':{},'JOINTS_0':{}}},'material':{}}}", positions,
        weights, add("VEC4", 5121, 6, joints.data(), 24), material);
  }
  std::string finish(const std::string& members) const {
    std::string json = fmt::format(
        "{{'asset':{{'version':'2.0'}},'buffers':[{{'byteLength':{}}}],'bufferViews':[{}],"
        "'accessors':[{}],{}}}",
        data.size(), fmt::join(views, ","), fmt::join(accessors, ","), members);
    std::ranges::replace(json, '\'', '"');
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
      const auto narrow = static_cast<std::uint32_t>(value);
      return std::string(reinterpret_cast<const char*>(&narrow), 4);
    };
    return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) + "JSON" +
           json + word(data.size()) + std::string("BIN\0", 4) + data;
  }

  std::string data;
  std::vector<std::string> views;
  std::vector<std::string> accessors;
};

}  // namespace figure_detail

inline std::string Figure::glb() const {
  using namespace figure_detail;
  constexpr float kQuarter = 1.5707964F;
  // In the model's space, at rest.
  const Vec3 arm = {0.25F, 1.5F, 0};
  std::vector<Joint> joints = {
      {"Hips", -1, {0, 1, 0}},  {"Spine", 0, {0, 1.5F, 0}},
      {"Arm", 1, arm},          {"Hand", 2, arm + about_z(-arm_droop) * Vec3{0.5F, 0, 0}},
      {"Leg", 0, {0, 0.9F, 0}}, {"Foot", 4, {0, 0, 0}}};
  const Quat stand = centimetres ? axis_angle({1, 0, 0}, kQuarter) : Quat{};
  const float unit = centimetres ? 0.01F : 1;
  Writer out;
  std::vector<std::string> nodes;
  std::vector<float> binds;
  const auto above = [&](int i) {
    return joints[i].parent < 0 ? Joint{"", -1, {}, stand} : joints[joints[i].parent];
  };
  const auto offset = [&](int i, Vec3 at) {
    return inverse(above(i).rotation) * (at - above(i).position) * (1 / unit);
  };
  const std::array children = {"[1,4]", "[2]", "[3]", "", "[5]", ""};
  for (int i = 0; i < 6; ++i) {
    Joint& joint = joints[i];
    joint.position = joint.position * height;
    if (odd_axes) joint.rotation = axis_angle({1, static_cast<float>(i), 2}, 2.0F + i);
    if (roll != 0 && (i == 2 || i == 3)) joint.rotation = axis_angle({1, 0, 0}, roll);
    const Vec3 at = rests_low && i == 0 ? Vec3{} : offset(i, joint.position);
    const Quat turn = inverse(above(i).rotation) * joint.rotation;
    nodes.push_back(
        fmt::format("{{'name':'{}{}','translation':[{},{},{}],'rotation':[{},{},{},{}]{}{}}}",
                    prefix, joint.name, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w,
                    *children[i] == 0 ? "" : ",'children':", children[i]));
    for (const Vec3 column : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, joint.position * -1}) {
      const Vec3 bound = inverse(joint.rotation) * column * (1 / unit);
      binds.insert(binds.end(), {bound.x, bound.y, bound.z, binds.size() % 16 == 12 ? 1.0F : 0.0F});
    }
  }
  nodes.push_back(fmt::format(
      "{{'name':'Armature','children':[0],'rotation':[{0},0,0,{1}],'scale':[{2},{2},{2}]}}",
      stand.x, stand.w, unit));

  std::vector<std::string> parts;
  if (body) parts = {out.square(joints[1].position, 1, 0), out.square(joints[3].position, 3, 0)};
  if (sleeve) parts.push_back(out.square(joints[3].position + Vec3{0, 0, 0.05F}, 3, 1));
  std::string members = fmt::format("'scenes':[{{'nodes':[6{}]}}]", parts.empty() ? "" : ",7");
  if (!parts.empty()) {
    nodes.emplace_back("{'name':'Skin','mesh':0,'skin':0}");
    const char* const unlit = "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness'";
    members += fmt::format(
        ",'meshes':[{{'primitives':[{0}]}}],'skins':[{{'joints':[0,1,2,3,4,5],"
        "'inverseBindMatrices':{1}}}],'materials':[{{{2}:{{'baseColorFactor':[1,0,0,1]}}}},"
        "{{{2}:{{'baseColorFactor':[{3},1]}}}}]",
        fmt::join(parts, ","), out.floats("MAT4", 16, binds), unlit, fmt::join(sleeve_color, ","));
  }
  members += fmt::format(",'nodes':[{}]", fmt::join(nodes, ","));
  if (!clips) return out.finish(members);

  // The angles are of the bones in the model's space, from the pose with the arm held out.
  const auto turns = [&](int i, float from, float to) {
    std::vector<float> keys;
    for (const float angle : {from, to}) {
      const Quat q = inverse(above(i).rotation) * about_z(angle + (i == 2 ? arm_droop : 0)) *
                     joints[i].rotation;
      keys.insert(keys.end(), {q.x, q.y, q.z, q.w});
    }
    return out.floats("VEC4", 4, keys);
  };
  const int times = out.floats("SCALAR", 1, {0, 1});
  const auto clip = [&](const char* name, int node, const char* path, int keys, int arm_keys) {
    return fmt::format(
        "{{'name':'{0}','samplers':[{{'input':{1},'output':{2}}},{{'input':{1},'output':{3}}}],"
        "'channels':[{{'sampler':0,'target':{{'node':{4},'path':'{5}'}}}},"
        "{{'sampler':1,'target':{{'node':2,'path':'rotation'}}}}]}}",
        name, times, keys, arm_keys, node, path);
  };
  const Vec3 from = offset(0, joints[0].position);
  const Vec3 to = offset(0, joints[0].position + Vec3{height, 0, 0});
  const int walk = out.floats("VEC3", 3, {from.x, from.y, from.z, to.x, to.y, to.z});
  members += ",'animations':[" + clip("Wave", 0, "translation", walk, turns(2, 0, kQuarter));
  const int kick = turns(4, 0, kQuarter);
  members += "," + clip("Kick", 4, "rotation", kick, turns(2, -kQuarter, -kQuarter)) + "]";
  return out.finish(members);
}

}  // namespace reprise::test
