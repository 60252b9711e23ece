#include "scene/gltf/container.h"

#include <fmt/core.h>

#include <cstring>

#include "scene/job.h"

namespace reprise::gltf {
namespace {

Container open_glb(const Bytes& file) {
  const auto need = [&](std::uint64_t end) {
    if (end <= file.size()) return;
    refuse(ErrorCode::BadData,
           fmt::format("the file is truncated: it has {} bytes of {}", file.size(), end));
  };
  const auto word = [&](std::size_t offset) {
    need(offset + 4);
    std::uint32_t value = 0;
    std::memcpy(&value, file.data() + offset, 4);
    return value;
  };
  if (word(4) != 2) {
    refuse(ErrorCode::Unsupported, fmt::format("it is GLB version {}; only 2 is read", word(4)));
  }
  const std::size_t length = word(8);
  need(length);
  Container container;
  for (std::size_t offset = 12; offset + 8 <= length;) {
    const std::uint32_t size = word(offset);
    need(std::uint64_t{offset} + 8 + size);
    const std::string_view type = file.text().substr(offset + 4, 4);
    if (offset == 12 && type == "JSON") {
      // Some exporters pad it with zeros, not spaces.
      const std::string_view text = file.text().substr(offset + 8, size);
      container.json = file.slice(offset + 8, text.find_last_not_of('\0') + 1);
    }
    if (!container.binary && type == std::string_view("BIN\0", 4)) {
      container.binary = file.slice(offset + 8, size);
    }
    offset += 8 + size;
  }
  if (container.json.empty()) refuse(ErrorCode::BadData, "the GLB does not begin with JSON");
  return container;
}

}  // namespace

Container open_container(const Bytes& file) {
  std::string_view text = file.text();
  if (text.starts_with("glTF")) return open_glb(file);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.starts_with(std::string_view("{\0", 2)) ||
      text.starts_with(std::string_view("\0{", 2))) {
    refuse(ErrorCode::BadData, "it is UTF-16 or UTF-32; save it as UTF-8, which glTF requires");
  }
  if (text.starts_with("version https://git-lfs")) {
    refuse(ErrorCode::BadData, "it is a Git LFS pointer, not the model; run git lfs pull");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) refuse(ErrorCode::BadData, "the file is empty");
  if (text[first] != '{') {
    refuse(ErrorCode::BadData, "not a glTF model: it begins with neither '{' nor 'glTF'");
  }
  return {file};
}

}  // namespace reprise::gltf
