#include "cli/mix/cues.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace reprise::cli {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t kMaxFileBytes = 16 << 20;

Error bad_cue(const std::string& origin, std::string_view cause) {
  return {ErrorCode::BadData, origin + std::string(cause)};
}

struct ParsedCues {
  Json json;
  std::vector<std::string> origins;  // Of each element of the array.
};

Result<ParsedCues> parse(const std::string& path, std::string_view text) {
  std::istringstream input{std::string(text)};
  std::size_t counted = 0;
  std::ptrdiff_t line = 1;
  const auto origin = [&] {
    const auto end =
        static_cast<std::size_t>(input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - 1;
    line += std::ranges::count(text.substr(counted, end - counted), '\n');
    counted = end;
    return fmt::format("{}:{}: ", path, line);
  };
  ParsedCues parsed;
  std::set<std::string> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, const Json& token) {
    using enum Json::parse_event_t;
    if (depth == 1 && event == object_start) {
      parsed.origins.push_back(origin());
      keys.clear();
    } else if (depth == 2 && event == key) {
      if (!keys.insert(token.get<std::string>()).second) {
        throw bad_cue(origin(), token.dump() + " is given twice");
      }
    } else if (depth == 2
                   ? event != value
                   : event != (depth == 0 ? array_start : object_end) && event != array_end) {
      throw bad_cue(origin(),
                    R"(expected an array of cues, such as [{"file": "a.wav", "at": 1.5}])");
    }
    return true;
  };
  try {
    parsed.json = Json::parse(input, watch, true, true);
  } catch (const Error& error) {
    return error;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    return bad_cue(path + ": ", cause.substr(cause.find(' ') + 1, 200));
  }
  return parsed;
}

Result<> read_field(const std::string& key, const Json& value, Cue& cue) {
  const auto refuse = [&](std::string_view wanted) {
    return bad_cue(cue.origin, fmt::format("\"{}\" must be {}, not {:.60}", key, wanted,
                                           value.dump(-1, ' ', true)));
  };
  const auto number = [&]<class T>(T& into, double low, double high) -> Result<> {
    if (!value.is_number() || value < low || value > high) {
      return refuse(fmt::format("a number from {} to {}", low, high));
    }
    into = value.get<T>();
    return {};
  };
  if (key == "gain") return number(cue.options.gain, 0, 1000);
  if (key == "pan") return number(cue.options.pan, -1, 1);
  if (key == "pitch") return number(cue.options.pitch, 1.0 / 64, 16);
  if (key == "at") return number(cue.options.at, 0, 86400);
  if (key == "loop") {
    if (!value.is_boolean()) return refuse("true or false");
    cue.options.loop = value;
  } else if (key == "file") {
    if (!value.is_string()) return refuse("a path");
    cue.file = value.get<std::string>();
  } else {
    return bad_cue(
        cue.origin,
        fmt::format("unknown key \"{}\"; a cue has file, gain, pan, pitch, loop and at", key));
  }
  return {};
}

}  // namespace

Result<std::vector<Cue>> read_cues(const std::string& path) {
  const Result<std::shared_ptr<File>> file = open_file(path);
  if (!file) return file.error();
  if ((*file)->size() > kMaxFileBytes) {
    return Error{ErrorCode::TooLarge, path + ": a cue file may be up to 16 MiB"};
  }
  const Result<Bytes> bytes = (*file)->map();
  if (!bytes) return bytes.error();
  if (bytes->text().find('\0') != std::string_view::npos) {
    return bad_cue(path + ": ", "not UTF-8 text; save it as UTF-8");
  }
  const Result<ParsedCues> parsed = parse(path, bytes->text());
  if (!parsed) return parsed.error();

  std::vector<Cue> cues;
  for (const Json& object : parsed->json) {
    Cue cue{.origin = parsed->origins[cues.size()]};
    for (const auto& [key, value] : object.items()) {
      if (Result<> read = read_field(key, value, cue); !read) return read.error();
    }
    if (cue.file.empty()) return bad_cue(cue.origin, "the cue has no \"file\"");
    const std::filesystem::path beside = std::filesystem::path(path).parent_path() / cue.file;
    if (std::error_code ignored; std::filesystem::exists(beside, ignored)) cue.file = beside;
    cues.push_back(std::move(cue));
  }
  return cues;
}

}  // namespace reprise::cli
