#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "scene/job.h"

namespace reprise::gltf {

// A place in a JSON document, which may hold nothing. A read with no fallback refuses an absent
// value, every read refuses the wrong type, and each refusal names the place: "nodes[2].mesh".
class Json {
 public:
  explicit Json(const nlohmann::json& root) : root_(&root), value_(&root) {}

  explicit operator bool() const { return value_ != nullptr; }
  // The key must outlive the result.
  Json operator[](std::string_view key) const;
  Json at(std::size_t index) const;
  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
  // Follows keys that are joined by slashes.
  Json below(std::string_view keys) const;
  std::uint32_t size() const;  // Of an array; 0 if absent.
  bool is_object() const;
  bool is_array() const;
  bool is_text() const;

  std::uint32_t integer() const;
  std::uint32_t integer(std::uint32_t fallback) const { return *this ? integer() : fallback; }
  float number() const;
  float number(float fallback) const { return *this ? number() : fallback; }
  std::string_view text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
  bool flag(bool fallback = false) const;
  // Leaves `into` alone if absent.
  void numbers(std::span<float> into) const;
  // An index that is checked against the array's size.
  std::uint32_t index_in(const Json& array) const;

  [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::BadData) const;
  // Searches the document, so it is for messages only.
  std::string path() const;

 private:
  const nlohmann::json* root_;
  const nlohmann::json* value_;
  const nlohmann::json* parent_ = nullptr;  // With key_, names an absent value.
  std::string_view key_;
};

std::shared_ptr<const nlohmann::json> parse_json(const Job& job, std::string_view text);

}  // namespace reprise::gltf
