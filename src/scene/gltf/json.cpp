#include "scene/gltf/json.h"

#include <fmt/core.h>

#include <cmath>

#include "scene/gltf/json_tree.h"

namespace reprise::gltf {
namespace {

bool find_path(const nlohmann::json& at, const nlohmann::json* wanted, std::string& path) {
  if (&at == wanted) return true;
  if (!at.is_structured()) return false;
  std::size_t index = 0;
  for (auto child = at.begin(); child != at.end(); ++child, ++index) {
    if (!find_path(*child, wanted, path)) continue;
    path.insert(0, at.is_array() ? fmt::format("[{}]", index) : "." + child.key());
    return true;
  }
  return false;
}

// Runs before the parser builds anything, so that a refusal takes no memory.
void check_limits(std::string_view text) {
  std::int64_t depth = 0;
  std::uint32_t values = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') quoted = !quoted;
    if (letter == '\\') ++i;
    if (quoted) continue;
    const bool opens = letter == '[' || letter == '{';
    if (letter == ']' || letter == '}') --depth;
    if (opens && ++depth > limits::kJsonDepth) {
      refuse(ErrorCode::TooLarge, fmt::format("its JSON nests deeper than {}", limits::kJsonDepth));
    }
    if ((opens || letter == ',') && ++values > limits::kJsonValues) {
      refuse(ErrorCode::TooLarge,
             fmt::format("its JSON has more than {} values", limits::kJsonValues));
    }
  }
}

// Feeds the parser, and ends it once the job is cancelled.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  Cursor& operator++() {
    if (*at++ == '}') job->check_cancelled();
    return *this;
  }
  bool operator==(const Cursor&) const = default;

  const char* at;
  const Job* job;
};

}  // namespace

Json Json::operator[](std::string_view key) const {
  if (value_ == nullptr) return *this;
  if (!is_object()) fail("must be an object");
  const auto found = value_->find(key);
  Json member = *this;
  member.value_ = found == value_->end() || found->is_null() ? nullptr : &*found;
  member.parent_ = value_;
  member.key_ = key;
  return member;
}

Json Json::below(std::string_view keys) const {
  const std::size_t slash = keys.find('/');
  const Json member = (*this)[keys.substr(0, slash)];
  return member && slash != std::string_view::npos ? member.below(keys.substr(slash + 1)) : member;
}

Json Json::at(std::size_t index) const {
  if (index >= size()) fail("has too few elements");
  Json element = *this;
  element.value_ = &(*value_)[index];
  return element;
}

std::uint32_t Json::size() const {
  if (value_ == nullptr) return 0;
  if (!is_array()) fail("must be an array");
  return value_->size();
}

bool Json::is_object() const { return value_ != nullptr && value_->is_object(); }
bool Json::is_array() const { return value_ != nullptr && value_->is_array(); }
bool Json::is_text() const { return value_ != nullptr && value_->is_string(); }

std::uint32_t Json::integer() const {
  const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value != std::floor(value)) fail("must be a whole number, 0 or more");
  if (value > UINT32_MAX) fail("is too large", ErrorCode::TooLarge);
  return static_cast<std::uint32_t>(value);
}

float Json::number() const {
  if (value_ == nullptr || !value_->is_number()) fail("must be a number");
  constexpr double kMost = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value_->get<double>(), -kMost, kMost));
}

std::string_view Json::text() const {
  if (!is_text()) fail("must be a string");
  return value_->get_ref<const std::string&>();
}

bool Json::flag(bool fallback) const {
  if (value_ == nullptr) return fallback;
  if (!value_->is_boolean()) fail("must be true or false");
  return value_->get<bool>();
}

void Json::numbers(std::span<float> into) const {
  if (value_ == nullptr) return;
  if (size() != into.size()) fail(fmt::format("must hold {} numbers", into.size()));
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = at(i).number();
}

std::uint32_t Json::index_in(const Json& array) const {
  const std::uint32_t index = integer();
  if (index >= array.size()) {
    fail(fmt::format("is {}, but {} has {} elements", index, array.path(), array.size()));
  }
  return index;
}

void Json::fail(std::string_view cause, ErrorCode code) const {
  refuse(code, fmt::format("{} {}", path(), value_ == nullptr ? "is missing" : cause));
}

std::string Json::path() const {
  std::string path;
  find_path(*root_, value_ != nullptr ? value_ : parent_, path);
  if (value_ == nullptr) path.append(".").append(key_);
  return path.empty() ? "the JSON" : path.substr(1);
}

std::shared_ptr<const nlohmann::json> parse_json(const Job& job, std::string_view text) {
  check_limits(text);
  const Cursor begin{std::to_address(text.begin()), &job};
  const Cursor end{std::to_address(text.end()), &job};
  try {
    const auto tree = std::make_shared<JsonTree>();
    nlohmann::json::sax_parse(begin, end, tree.get());
    return {tree, &tree->root()};
  } catch (const nlohmann::json::parse_error& error) {
    const auto line =
        1 + std::count(text.begin(), text.begin() + std::min(error.byte - 1, text.size()), '\n');
    // The library's text ends with what it last read, which can be megabytes of a data URI.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    if (const auto dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    if (error.byte > text.size()) cause = "the file is truncated";
    refuse(ErrorCode::BadData, fmt::format("line {}: invalid JSON: {}", line, cause));
  } catch (const nlohmann::json::out_of_range&) {
    refuse(ErrorCode::BadData, "invalid JSON: a number is too large");
  }
}

}  // namespace reprise::gltf
