#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "memory_mount.h"
#include "reprise/model.h"
#include "scene/load_model.h"
#include "scene/vertex_streams.h"

namespace reprise::test {

template <class T>
std::string raw(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// Of a primitive that is in memory.
Vertex vertex_of(const Primitive& primitive, std::size_t index);

// Writes "model.gltf" and "data.bin". In the JSON that it is given, ' stands for ".
// Views and accessors are numbered in the order in which they are added.
class GltfBuilder {
 public:
  int view(const std::string& bytes, const std::string& more = "");
  // With no data of its own.
  void accessor(const std::string& members);
  // Each of these adds a view and an accessor.
  void floats(const std::string& type, const std::vector<float>& values);
  void integers(const std::string& type, const std::vector<std::uint16_t>& values);
  // As three positions, facing +Z.
  void triangle() { floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  // `members` are those of the top-level object, but for asset, buffers, views and accessors.
  MemoryMount files(const std::string& members) const;
  Result<std::shared_ptr<const Model>> load(const std::string& members,
                                            const LoadOptions& options = {}) const {
    return load_model(files(members), "model.gltf", options);
  }

  std::string data;
  std::vector<std::string> views;

 private:
  void add(const std::string& type, int component, const std::string& bytes, std::size_t numbers);

  std::vector<std::string> accessors_;
};

// A node with a mesh of one primitive, whose POSITION is accessor 0.
std::string one_primitive(const std::string& attributes = "", const std::string& more = "");
// The same, with a base colour texture of that image.
std::string textured(const std::string& image);

std::string encode_png(int width, int height, const std::vector<std::uint8_t>& rgba);
std::string encode_jpeg(int width, int height, const std::vector<std::uint8_t>& rgba);
std::string encode_progressive_jpeg(int width, int height, std::vector<std::uint8_t> rgba,
                                    bool as_cmyk = false);

}  // namespace reprise::test
