#include "simulator/link/screen.h"

#include <linux/memfd.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>

namespace reprise::sim {
namespace {

constexpr int slot_count = 3;  // The one last shown, the one being captured and one to draw to.

bool any_colour(const std::uint8_t* pixels, Size size) {
  const std::size_t row_bytes = std::size_t{4} * size.width;
  const auto row_has_colour = [&](int row) {
    unsigned colour = 0;
    const std::uint8_t* start = pixels + row * row_bytes;
    for (std::size_t i = 0; i < row_bytes; i += 4) colour |= start[i] | start[i + 1] | start[i + 2];
    return colour != 0;
  };
  // Spread over the picture, so that most frames are settled by a few rows.
  constexpr int spacing = 32;
  for (int first = 0; first < spacing; ++first) {
    for (int row = first; row < size.height; row += spacing) {
      if (row_has_colour(row)) return true;
    }
  }
  return false;
}

}  // namespace

// Starts as zeros: an empty frame in slot 0.
struct Screen::Memory {
  std::atomic<int> shown;
  std::atomic<int> captured;
  PixelLayout layouts[slot_count];
  alignas(4096) std::uint8_t pixels[slot_count][std::size_t{4} * max_side * max_side];
};

int Screen::make_shared_file() {
  // Bionic has no function for this before API 30.
  const int file = static_cast<int>(syscall(SYS_memfd_create, "screen", MFD_CLOEXEC));
  if (file < 0 || ftruncate(file, sizeof(Memory)) == 0) return file;
  close(file);
  return -1;
}

Screen::Screen(int shared_file) {
  const int sharing = shared_file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
  void* memory = mmap(nullptr, sizeof(Memory), PROT_READ | PROT_WRITE, sharing | MAP_NORESERVE,
                      shared_file, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  memory_ = static_cast<Memory*>(memory);
}

Screen::~Screen() { munmap(memory_, sizeof(Memory)); }

bool Screen::show(const PixelLayout& layout, const std::function<void(std::uint8_t*)>& fill) {
  const std::lock_guard lock(mutex_);
  const int shown = memory_->shown;
  const int captured = memory_->captured;
  int slot = slot_count - 1;
  while (slot == shown || slot == captured) --slot;
  fill(memory_->pixels[slot]);
  memory_->layouts[slot] = layout;
  memory_->shown = slot;
  return any_colour(memory_->pixels[slot], layout.size);
}

Image Screen::capture() {
  const std::lock_guard lock(mutex_);
  int slot = 0;
  do {
    slot = memory_->shown;
    memory_->captured = slot;
  } while (memory_->shown != slot);

  const PixelLayout layout = memory_->layouts[slot];
  Image image{layout.size};
  const std::size_t row_bytes = std::size_t{4} * layout.size.width;
  image.rgba.resize(row_bytes * layout.size.height);
  for (int row = 0; row < layout.size.height; ++row) {
    const int source = layout.bottom_row_first ? layout.size.height - 1 - row : row;
    std::memcpy(&image.rgba[row * row_bytes], memory_->pixels[slot] + source * row_bytes,
                row_bytes);
  }
  if (layout.blue_first) {
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      std::swap(image.rgba[i], image.rgba[i + 2]);
    }
  }
  return image;
}

}  // namespace reprise::sim
