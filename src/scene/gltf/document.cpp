#include "scene/gltf/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/one_line.h"

namespace reprise::gltf {
namespace {

constexpr std::size_t kMostWarnings = 32;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char value = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2) {
      decoded += static_cast<char>(value);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

Bytes base64_decoded(const Json& uri, std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t i = 0; i < 64; ++i) values[kDigits[i]] = i;
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t pending = 0;
  int bits = 0;
  for (const unsigned char letter : text) {
    if (values[letter] < 0) {
      if (letter == '=' || letter == '\n' || letter == '\r') continue;
      uri.fail("is not valid base64");
    }
    pending = pending << 6U | static_cast<std::uint8_t>(values[letter]);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes.push_back(pending >> bits);
    }
  }
  return Bytes::own(std::move(bytes));
}

}  // namespace

Document::Document(Job& job, const Bytes& file, const ReadFile& read_file, Decompress decompress)
    : job_(job),
      read_file_(read_file),
      decompress_(decompress),
      container_(open_container(file)),
      root_(parse_json(job, container_.json.text())) {}

Bytes Document::read_uri(const Json& uri) {
  const std::string_view text = uri.text();
  if (text.starts_with("data:")) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.fail("is a data URI with no data");
    job_.spend(text.size());
    const std::string_view data = text.substr(comma + 1);
    return text.substr(0, comma).ends_with(";base64") ? base64_decoded(uri, data)
                                                      : Bytes::own(percent_decoded(data));
  }
  if (text.size() > 4096) uri.fail("is too long for a path", ErrorCode::TooLarge);
  std::string path = percent_decoded(text);
  std::replace(path.begin(), path.end(), '\\', '/');  // As some Windows exporters write.
  const std::size_t colon = text.find(':');
  if (path.starts_with('/') || (colon != std::string_view::npos && colon < text.find('/'))) {
    uri.fail(fmt::format("is '{}', which leaves its mount: it must be a relative path", text),
             ErrorCode::Denied);
  }
  return read_file_(path);
}

Bytes Document::buffer(const Json& index) {
  const Json json = follow(index, "buffers");
  if (const auto found = buffers_.find(index.integer()); found != buffers_.end())
    return found->second;
  const Json uri = json["uri"];
  const bool in_glb = !uri && index.integer() == 0 && container_.binary;
  const Bytes bytes = in_glb ? *container_.binary : read_uri(uri);
  const std::uint32_t length = json["byteLength"].integer();
  if (bytes.size() < length) {
    const bool in_file = !in_glb && !uri.text().starts_with("data:");
    refuse(ErrorCode::BadData,
           fmt::format("{} is truncated: it has {} bytes of {}",
                       in_file ? std::string(uri.text()) : json.path(), bytes.size(), length));
  }
  return buffers_[index.integer()] = bytes.slice(0, length);
}

Bytes Document::buffer_range(const Json& range) {
  const Bytes whole = buffer(range["buffer"]);
  const std::uint64_t offset = range["byteOffset"].integer(0);
  const std::uint64_t length = range["byteLength"].integer();
  if (offset + length > whole.size()) range.fail("reaches past the end of its buffer");
  return whole.slice(offset, length);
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
