#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "reprise/export.h"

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
    auto owner = std::make_shared<const Owner<Container>>(std::move(container));
    return {std::as_bytes(std::span(owner->container)), owner};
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
  // Gives a large block's pages back to the system, which an allocator may not do when it is freed.
  REPRISE_API static void discard(const void* block, std::size_t size) noexcept;

  template <class Container>
  struct Owner {
    explicit Owner(Container&& taken) : container(std::move(taken)) {}
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() {
      // Any other container may share its memory.
      using Element = std::remove_cvref_t<decltype(*std::data(container))>;
      if constexpr (std::is_same_v<Container, std::string> ||
                    (std::is_same_v<Container, std::vector<Element>> &&
                     std::is_trivially_destructible_v<Element>)) {
        discard(container.data(), container.capacity() * sizeof(Element));
      }
    }
    Container container;
  };

  std::span<const std::byte> view_;
  std::shared_ptr<const void> owner_;
};

}  // namespace reprise
