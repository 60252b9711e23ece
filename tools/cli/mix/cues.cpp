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

// Empty if the cue took the value.
std::string fault_in_field(const std::string& key, const Json& value, Cue& cue) {
  const auto refuse = [&](std::string_view wanted) {
    return fmt::format(
        "\"{}\" must be {}, not {:.60}", key, wanted,
        value.is_structured() ? std::string("an ") + value.type_name() : value.dump(-1, ' ', true));
  };
  const auto number = [&]<class T>(T& into, double low, double high) -> std::string {
    if (!value.is_number() || value < low || value > high) {
      return refuse(fmt::format("a number from {} to {}", low, high));
    }
    into = value.get<T>();
    return {};
  };
  if (key == "gain") return number(cue.options.gain, 0, 1000);
  if (key == "pan") return number(cue.options.pan, -1, 1);
  if (key == "pitch") return number(cue.options.pitch, 1.0 / 64, 16);
  if (key == "at") return number(cue.at, 0, 86400);
  if (key == "loop") {
    if (!value.is_boolean()) return refuse("true or false");
    cue.options.loop = value;
    return {};
  }
  if (key == "file") {
    cue.file = value.is_string() ? value.get<std::string>() : "";
    return cue.file.empty() || cue.file.find('\0') != std::string::npos ? refuse("a path") : "";
  }
  return fmt::format("unknown key {:.60}; a cue has file, gain, pan, pitch, loop and at",
                     Json(key).dump(-1, ' ', true));
}

// Takes the parser's events one by one, so that each fault has its line and ends the reading.
class CueReader final : public Json::json_sax_t {
 public:
  CueReader(const std::string& name, std::string_view text)
      : name_(name), text_(text), input_(std::string(text)) {}

  Result<std::vector<Cue>> read() {
    if (Json::sax_parse(input_, this, Json::input_format_t::json, true, true)) {
      return std::move(cues_);
    }
    return Error{ErrorCode::BadData, fault_};
  }

  bool null() override { return take(nullptr); }
  bool boolean(bool value) override { return take(value); }
  bool number_integer(number_integer_t value) override { return take(value); }
  bool number_unsigned(number_unsigned_t value) override { return take(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return take(value); }
  bool string(string_t& value) override { return take(value); }
  bool binary(binary_t& /*value*/) override { return take(nullptr); }

  bool start_array(std::size_t /*size*/) override {
    if (place_ != Place::Outside) return take(Json::array());
    place_ = Place::InArray;
    return true;
  }
  bool end_array() override { return true; }

  bool start_object(std::size_t /*size*/) override {
    if (place_ != Place::InArray) return take(Json::object());
    place_ = Place::InCue;
    cues_.push_back({.origin = origin()});
    keys_.clear();
    return true;
  }
  bool key(string_t& name) override {
    key_ = name;
    return keys_.insert(name).second || fail(origin(), fmt::format("\"{}\" is given twice", name));
  }
  bool end_object() override {
    place_ = Place::InArray;
    return !cues_.back().file.empty() || fail(cues_.back().origin, "the cue has no \"file\"");
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string_view cause = error.what();
    // The library begins with a code, and for a syntax error with the place.
    const std::size_t syntax = cause.find("syntax error");
    cause.remove_prefix(syntax != std::string_view::npos ? syntax : cause.find(' ') + 1);
    return fail(origin(), fmt::format("not valid JSON: {}", cause.substr(0, 200)));
  }

 private:
  enum class Place { Outside, InArray, InCue };

  bool take(const Json& value) {
    const std::string fault =
        place_ == Place::InCue
            ? fault_in_field(key_, value, cues_.back())
            : R"(expected an array of cues, such as [{"file": "a.wav", "at": 1.5}])";
    return fault.empty() || fail(origin(), fault);
  }

  bool fail(const std::string& where, const std::string& cause) {
    fault_ = where + cause;
    return false;
  }

  // Of the last character read, which may be the line's end.
  std::string origin() {
    const std::streamoff read = input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    const auto end = static_cast<std::size_t>(std::max<std::streamoff>(read - 1, 0));
    line_ += std::ranges::count(text_.substr(counted_, end - counted_), '\n');
    counted_ = end;
    return fmt::format("{}:{}: ", name_, line_);
  }

  const std::string& name_;
  std::string_view text_;
  std::istringstream input_;
  std::size_t counted_ = 0;
  std::ptrdiff_t line_ = 1;

  Place place_ = Place::Outside;
  std::string key_;
  std::set<std::string> keys_;
  std::vector<Cue> cues_;
  std::string fault_;
};

}  // namespace

Result<std::vector<Cue>> parse_cues(const std::string& name, std::string_view text) {
  if (text.empty()) return Error{ErrorCode::BadData, name + ": the file is empty"};
  if (text.find('\0') != std::string_view::npos) {
    return Error{ErrorCode::BadData, name + ": not UTF-8 text; save it as UTF-8"};
  }
  return CueReader(name, text).read();
}

Result<std::vector<Cue>> read_cues(const std::string& path) {
  const Result<std::shared_ptr<File>> file = open_file(path);
  if (!file) return file.error();
  if ((*file)->size() > kMaxFileBytes) {
    return Error{ErrorCode::TooLarge, path + ": a cue file may be up to 16 MiB"};
  }
  const Result<Bytes> bytes = (*file)->map();
  if (!bytes) return bytes.error();
  Result<std::vector<Cue>> cues = parse_cues(path, bytes->text());
  if (!cues) return cues;
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  for (Cue& cue : *cues) {
    const std::filesystem::path beside = folder / cue.file;
    if (std::error_code ignored; std::filesystem::exists(beside, ignored)) cue.file = beside;
  }
  return cues;
}

}  // namespace reprise::cli
