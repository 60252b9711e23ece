#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace reprise {

// Read-only bytes on the heap or in a mapped file. Copies share them and keep them alive.
class Bytes {
 public:
  Bytes() = default;
  Bytes(std::span<const std::byte> view, std::shared_ptr<const void> owner)
      : view_(view), owner_(std::move(owner)) {}

  // Takes over a vector or a string.
  template <class Container>
  static Bytes own(Container container) {
    auto owner = std::make_shared<const Container>(std::move(container));
    return {std::as_bytes(std::span(*owner)), owner};
  }

  const std::byte* data() const { return view_.data(); }
  std::size_t size() const { return view_.size(); }
  bool empty() const { return view_.empty(); }
  std::span<const std::byte> span() const { return view_; }
  std::string_view text() const { return {reinterpret_cast<const char*>(data()), size()}; }

  // The range must lie inside these bytes.
  Bytes slice(std::size_t offset, std::size_t count) const {
    return {view_.subspan(offset, count), owner_};
  }

 private:
  std::span<const std::byte> view_;
  std::shared_ptr<const void> owner_;
};

}  // namespace reprise
