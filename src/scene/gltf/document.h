#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "scene/gltf/container.h"
#include "scene/gltf/json.h"
#include "scene/model_data.h"

namespace reprise::gltf {

// Takes a URI as the model spells it, and refuses if it cannot read it.
using ReadFile = std::function<Bytes(const std::string& uri)>;
using Progress = std::function<void(float fraction)>;

// A parsed file, and the bytes that it refers to, each read when first needed.
class Document {
 public:
  // Unpacks a buffer view, given its compression's extension.
  using Decompress = Bytes (*)(Document& document, const Json& extension);

  // Without `decompress`, a compressed view reads as its fallback.
  Document(Job& job, const Bytes& file, const ReadFile& read_file, Decompress decompress);

  Job& job() const { return job_; }
  Json operator[](std::string_view key) const { return Json(*root_)[key]; }
  // The element of a top-level array that `index` names.
  Json follow(const Json& index, std::string_view array) const {
    return (*this)[array].at(index.index_in((*this)[array]));
  }

  Bytes read_uri(const Json& uri);
  Bytes buffer_view(const Json& index);
  // The part of a buffer that an object's buffer, byteOffset and byteLength name.
  Bytes buffer_range(const Json& range);

  // Keeps each text once, and only the first few.
  void warn(std::string text);
  std::vector<std::string> take_warnings() { return std::move(warnings_); }

 private:
  Bytes buffer(const Json& index);

  Job& job_;
  const ReadFile& read_file_;
  const Decompress decompress_;
  Container container_;
  std::shared_ptr<const nlohmann::json> root_;
  std::map<std::uint32_t, Bytes> buffers_;
  std::map<std::uint32_t, Bytes> decompressed_views_;
  std::vector<std::string> warnings_;
};

// Its own name, or else its index.
std::string name_of(const Json& object, std::uint32_t index);
// The names of an array's elements. One that repeats gets " #index" added.
std::vector<std::string> distinct_names(const Json& array);

}  // namespace reprise::gltf
