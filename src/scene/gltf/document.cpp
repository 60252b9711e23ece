#include "scene/gltf/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/one_line.h"
#include "base/utf8.h"
#include "scene/gltf/uri.h"

namespace reprise::gltf {
namespace {

constexpr std::size_t kMostWarnings = 32;

// As a browser reads it. Some Windows exporters write names in the system's code page.
Bytes as_utf8(Job& job, const Bytes& json) {
  if (is_utf8(json.text())) return json;
  job.spend(std::uint64_t{json.size()} * 3);
  std::string valid;
  for (std::string_view rest = json.text(); !rest.empty();) {
    const std::size_t length = utf8_length(rest);
    valid += length > 0 ? rest.substr(0, length) : "\uFFFD";
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return Bytes::own(std::move(valid));
}

}  // namespace

Document::Document(Job& job, const Bytes& file, const ReadFile& read_file, Decompress decompress)
    : job_(job),
      read_file_(read_file),
      decompress_(decompress),
      container_(open_container(file)),
      root_(parse_json(job, as_utf8(job, container_.json).text())) {
  if (!container_.if_cut) return;
  const Json buffers = (*this)["buffers"];
  if (buffers.size() == 0 || buffers.at(0)["byteLength"].integer() > container_.binary->size()) {
    throw Refusal{*container_.if_cut};
  }
}

Bytes Document::read_uri(const Json& uri) {
  const std::string_view text = uri.text();
  if (is_data_uri(text)) {
    job_.spend(text.size());
    const std::optional<Bytes> data = decode_data_uri(text);
    if (!data) uri.fail("is not valid base64, or has no data");
    return *data;
  }
  if (text.size() > 4096) uri.fail("is too long for a path", ErrorCode::TooLarge);
  return read_file_(std::string(text));
}

Bytes Document::buffer(const Json& index) {
  const Json uri = follow(index, "buffers")["uri"];
  if (const auto found = buffers_.find(index.integer()); found != buffers_.end())
    return found->second;
  const bool in_glb = !uri && index.integer() == 0 && container_.binary;
  return buffers_[index.integer()] = in_glb ? *container_.binary : read_uri(uri);
}

// Exporters miscount padding, so a length is wrong only if something that is read is not there.
Bytes Document::buffer_range(const Json& range) {
  const Bytes whole = buffer(range["buffer"]);
  const std::uint64_t offset = range["byteOffset"].integer(0);
  const std::uint64_t length = range["byteLength"].integer();
  if (offset + length <= whole.size()) return whole.slice(offset, length);
  const Json json = follow(range["buffer"], "buffers");
  if (const std::uint32_t stated = json["byteLength"].integer(); whole.size() < stated) {
    const bool in_file = json["uri"] && !is_data_uri(json["uri"].text());
    refuse(ErrorCode::BadData, fmt::format("{} is truncated: it has {} bytes of {}",
                                           in_file ? std::string(json["uri"].text()) : json.path(),
                                           whole.size(), stated));
  }
  if (offset > whole.size()) range.fail("reaches past the end of its buffer");
  return whole.slice(offset, whole.size() - offset);
}

Bytes Document::buffer_view(const Json& index) {
  const Json view = follow(index, "bufferViews");
  if (decompress_ != nullptr) {
    for (const char* name : {"KHR_meshopt_compression", "EXT_meshopt_compression"}) {
      const Json compressed = view.extension(name);
      if (!compressed) continue;
      const auto [entry, is_new] = decompressed_views_.try_emplace(index.integer());
      if (is_new) entry->second = decompress_(*this, compressed);
      return entry->second;
    }
  }
  return buffer_range(view);
}

void Document::warn(std::string text) {
  text = one_line(text);
  if (warnings_.size() < kMostWarnings &&
      std::find(warnings_.begin(), warnings_.end(), text) == warnings_.end()) {
    warnings_.push_back(std::move(text));
  }
}

std::string name_of(const Json& object, std::uint32_t index) {
  const std::string_view name = object["name"].text("");
  return name.empty() ? std::to_string(index) : std::string(name);
}

std::vector<std::string> distinct_names(const Json& array) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (std::uint32_t i = 0; i < array.size(); ++i) {
    std::string name = name_of(array.at(i), i);
    while (!seen.insert(name).second) name += fmt::format(" #{}", i);
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace reprise::gltf
