#include "scene/gltf/uri.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <vector>

#include "base/utf8.h"
#include "files/decompose.h"
#include "files/mount_path.h"

namespace reprise::gltf {
namespace {

constexpr std::size_t kMostFoldersKept = 3;  // Of an absolute path.

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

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

std::optional<Bytes> base64_decoded(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (std::int8_t i = 0; i < 64; ++i) values[kDigits[i]] = i;
  values['-'] = values['+'];  // The alphabet for URLs.
  values['_'] = values['/'];
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t pending = 0;
  int bits = 0;
  for (const unsigned char letter : text) {
    if (values[letter] < 0) {
      if (letter == '=' || letter <= ' ') continue;
      return std::nullopt;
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

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || path.substr(std::min<std::size_t>(path.size(), 1), 2) == ":/" ||
         lower_case(path.substr(0, 5)) == "file:";
}

// Relative to the model, likeliest first.
std::vector<std::string> paths_for(std::string_view uri, bool& absolute) {
  std::vector<std::string> paths;
  const auto add = [&](std::string path) {
    if (!path.empty() && path.find('\0') == std::string::npos &&
        std::ranges::find(paths, path) == paths.end()) {
      paths.push_back(std::move(path));
    }
  };
  for (std::string path : {percent_decoded(uri), std::string(uri),
                           percent_decoded(uri.substr(0, uri.find_first_of("?#")))}) {
    std::ranges::replace(path, '\\', '/');
    absolute = absolute || is_absolute(path);
    if (!absolute) {
      add(std::move(path));
      continue;
    }
    std::vector<std::string> ends;
    for (std::size_t slash = path.size(); slash-- > 0 && ends.size() <= kMostFoldersKept;) {
      if (path[slash] != '/') continue;
      std::string end = path.substr(slash + 1);
      if (end.empty() || end.starts_with('/') || end.starts_with("..")) break;
      ends.push_back(std::move(end));
    }
    std::for_each(ends.rbegin(), ends.rend(), add);
    if (!ends.empty()) add("textures/" + ends.front());
  }
  return paths;
}

// As Windows and macOS would find it. Empty unless exactly one name fits at each step.
std::string respelt(const Mount& mount, std::string found, std::string_view path) {
  while (true) {
    const std::size_t slash = path.find('/');
    std::string name(path.substr(0, slash));
    if (!name.empty() && name != "." && name != "..") {
      std::vector<std::string> names = mount.names_in(found);
      if (std::ranges::find(names, name) == names.end()) {
        const std::string wanted = lower_case(decompose(name));
        std::erase_if(names, [&](const auto& its) { return lower_case(decompose(its)) != wanted; });
        if (names.size() != 1) return {};
        name = names.front();
      }
    }
    found += name;
    if (slash == std::string_view::npos) return found;
    found += '/';
    path.remove_prefix(slash + 1);
  }
}

}  // namespace

bool is_data_uri(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

std::optional<Bytes> decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::string_view data = uri.substr(comma + 1);
  if (!lower_case(uri.substr(0, comma)).ends_with(";base64")) {
    return Bytes::own(percent_decoded(data));
  }
  if (data.find('%') == std::string_view::npos) return base64_decoded(data);
  return base64_decoded(percent_decoded(data));
}

Result<LinkedFile> open_uri(const Mount& mount, std::string_view model_path, std::string_view uri) {
  const std::string folder(model_path.substr(0, model_path.rfind('/') + 1));
  bool absolute = false;
  const std::vector<std::string> paths = paths_for(uri, absolute);
  const std::size_t scheme = uri.find("://");
  if (!absolute && scheme != std::string_view::npos && scheme < uri.find('/')) {
    return Error{ErrorCode::Unsupported,
                 fmt::format("{}: only files are read; download it, and give its path", uri)};
  }
  Error missing{ErrorCode::NotFound, fmt::format("'{}': not a file name", uri)};
  for (const bool lists : {false, true}) {
    for (const std::string& path : paths) {
      const std::string whole = lists ? respelt(mount, folder, path) : folder + path;
      if (whole.empty()) continue;
      const Result<std::shared_ptr<File>> file = mount.open(whole);
      if (file) return LinkedFile{*file, lists};
      Error error = file.error();
      if (error.code == ErrorCode::Denied && !normalize_mount_path(whole)) {
        error.message +=
            "; to allow that, name a wider folder as the root (in C++, mount that folder)";
      }
      if (error.code != ErrorCode::NotFound && &path == &paths.front()) return error;
      // An escape that gives no text was not meant as one.
      const bool is_meant = &path == &paths.front() || !is_utf8(missing.message);
      if (!lists && is_meant) missing = std::move(error);
    }
  }
  if (!absolute) return missing;
  return Error{ErrorCode::Denied,
               fmt::format("{}: an absolute path leaves its mount, and no file of that name lies "
                           "beside the model; copy it there",
                           uri)};
}

}  // namespace reprise::gltf
