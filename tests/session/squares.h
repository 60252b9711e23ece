#pragma once

#include <string>

#include "support/paths.h"

namespace reprise::test {

// Writes NAME.gltf and NAME.bin: a square that reaches `reach` from its centre, with the material
// "Paint". Returns the first one's name.
inline std::string write_square(const TempDir& folder, const std::string& name, float reach = 1) {
  const float corners[] = {-reach, -reach, 0, reach, -reach, 0, -reach, reach, 0, reach, reach, 0};
  folder.write(name + ".bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  if (!read_file(folder / (name + ".gltf")).empty()) return name + ".gltf";
  folder.write(name + ".gltf", R"({"asset":{"version":"2.0"},
    "bufferViews":[{"buffer":0,"byteLength":48}],"materials":[{"name":"Paint"}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5,"material":0}]}],
    "scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "buffers":[{"byteLength":48,"uri":")" +
                                   name + R"(.bin"}]})");
  return name + ".gltf";
}

}  // namespace reprise::test
