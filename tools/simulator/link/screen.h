#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

#include "reprise/image.h"
#include "simulator/link/pixel_layout.h"

namespace reprise::sim {

// The last frame shown. In shared memory it outlives a crash of the process that drew it.
// Thread: any, with one process that shows and one that captures.
class Screen {
 public:
  static constexpr int max_side = 8192;

  // A file for two processes to open, or -1. Only the pages that are drawn to take memory.
  static int make_shared_file();

  // With -1, the memory is this object's own.
  explicit Screen(int shared_file = -1);
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  // Returns whether any pixel is other than black.
  bool show(const PixelLayout& layout, const std::function<void(std::uint8_t*)>& fill);
  // Empty before the first frame.
  Image capture();

 private:
  struct Memory;

  std::mutex mutex_;
  Memory* memory_;
};

}  // namespace reprise::sim
