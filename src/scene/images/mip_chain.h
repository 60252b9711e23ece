#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "scene/job.h"
#include "scene/model_data.h"

namespace reprise {

// Room for a texture and all of its levels. A decoder fills the first in place.
class MipChain {
 public:
  // Refuses a size past the limits before it allocates.
  MipChain(Job& job, std::uint32_t width, std::uint32_t height);

  // Of all levels. Refuses a size past the limits.
  static std::size_t bytes_for(std::uint32_t width, std::uint32_t height);

  Size size() const { return {static_cast<int>(width_), static_cast<int>(height_)}; }
  std::span<std::uint8_t> first_level() const {
    return {pixels_.get(), std::size_t{width_} * height_ * 4};
  }
  // Of the first level. Filling it by rows from the top is faster.
  std::uint8_t* row(std::uint32_t y);
  // For a decoder that works in the room of the other levels too.
  std::span<std::uint8_t> all_levels();
  // Makes the other levels. With `srgb`, colours are averaged as light.
  Texture finish(const Job& job, bool srgb) &&;

 private:
  void touch(std::size_t end);

  std::uint32_t width_;
  std::uint32_t height_;
  std::size_t bytes_;
  std::size_t touched_ = 0;
  std::shared_ptr<std::uint8_t[]> pixels_;
};

}  // namespace reprise
