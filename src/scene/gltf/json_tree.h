#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

namespace reprise::gltf {

// Builds a document from the parser's events, and frees it without allocating. The library's own
// destructor allocates, so a shortage of memory there would end the process. Depth must be limited.
class JsonTree {
 public:
  using Value = nlohmann::json;

  JsonTree() = default;
  JsonTree(const JsonTree&) = delete;
  JsonTree& operator=(const JsonTree&) = delete;
  ~JsonTree() { empty_out(root_); }

  const Value& root() const { return root_; }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(Value::number_integer_t value) { return add(value); }
  bool number_unsigned(Value::number_unsigned_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  bool binary(Value::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Value::object_t()); }
  bool start_array(std::size_t /*size*/) { return open(Value::array_t()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    member_ = &(*open_.back())[name];
    empty_out(*member_);  // Of two equal keys, the last counts.
    return true;
  }
  template <class Exception>
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Exception& error) {
    throw error;
  }

 private:
  static void empty_out(Value& value) {
    if (!value.is_structured()) return;
    for (Value& child : value) empty_out(child);
    value.clear();
  }

  Value& next() {
    if (open_.empty()) return root_;
    return open_.back()->is_array() ? open_.back()->emplace_back() : *member_;
  }
  bool add(Value value) {
    next() = std::move(value);
    return true;
  }
  bool open(Value empty) {
    open_.push_back(&(next() = std::move(empty)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  Value root_;
  std::vector<Value*> open_;
  Value* member_ = nullptr;
};

}  // namespace reprise::gltf
