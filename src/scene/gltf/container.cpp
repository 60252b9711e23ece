#include "scene/gltf/container.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "scene/job.h"

namespace reprise::gltf {
namespace {

Container open_glb(const Bytes& file) {
  constexpr std::string_view kBinary("BIN\0", 4);
  const auto truncated = [&](std::uint64_t end) {
    return Error{ErrorCode::BadData,
                 fmt::format("the file is truncated: it has {} bytes of {}", file.size(), end)};
  };
  const auto need = [&](std::uint64_t end) {
    if (end > file.size()) throw Refusal{truncated(end)};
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
  const auto type_at = [&](std::size_t offset) {
    return file.text().substr(std::min(offset + 4, file.size()), 4);
  };
  // Exporters miscount the total and the padding, so the chunks that are there decide.
  const std::size_t length = word(8);
  Container container;
  for (std::size_t offset = 12; offset + 8 <= std::min(length, file.size());) {
    const std::uint32_t size = word(offset);
    const std::uint64_t end = std::uint64_t{offset} + 8 + size;
    if (type_at(offset) == kBinary) {
      if (end > file.size() + 3) need(end);
      if (end > file.size()) container.if_cut = truncated(end);
      container.binary =
          file.slice(offset + 8, std::min<std::size_t>(size, file.size() - offset - 8));
      break;
    }
    need(end);
    if (offset == 12 && type_at(offset) == "JSON") {
      // Some exporters pad it with zeros, not spaces.
      const std::string_view text = file.text().substr(offset + 8, size);
      container.json = file.slice(offset + 8, text.find_last_not_of('\0') + 1);
    }
    offset += 8 + size;
    if (const std::size_t padded = (offset + 3) / 4 * 4; type_at(padded) == kBinary)
      offset = padded;
  }
  if (!container.binary) need(length);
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
