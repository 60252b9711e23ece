#pragma once

#include <string>

#include "support/paths.h"

namespace reprise::test {

// Writes crowd.gltf, which has 100 x 100 nodes with a red square each, and crowd.bin. Returns the
// path of the first.
inline std::string write_crowd(const TempDir& folder) {
  const float corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
  folder.write("crowd.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  std::string nodes;
  std::string roots;
  for (int node = 0; node < 10'000; ++node) {
    const std::string comma = node == 0 ? "" : ",";
    nodes += comma + R"({"mesh":0,"name":"Square )" + std::to_string(node) +
             R"(","translation":[)" + std::to_string(node % 100 * 2) + "," +
             std::to_string(node / 100 * 2) + ",0]}";
    roots += comma + std::to_string(node);
  }
  return folder.write("crowd.gltf", R"({"asset":{"version":"2.0"},
    "extensionsUsed":["KHR_materials_unlit"],
    "buffers":[{"uri":"crowd.bin","byteLength":48}],"bufferViews":[{"buffer":0,"byteLength":48}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3",
                  "min":[-1,-1,0],"max":[1,1,0]}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5,"material":0}]}],
    "materials":[{"name":"Paint","extensions":{"KHR_materials_unlit":{}},
                  "pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]}}],
    "scenes":[{"nodes":[)" + roots + R"(]}],"nodes":[)" +
                                        nodes + "]}");
}

}  // namespace reprise::test
