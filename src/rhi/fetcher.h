#pragma once

#include <chrono>
#include <future>
#include <thread>

#include "rhi/recipes.h"

namespace reprise::rhi {

// Reads the levels of one streamed texture at a time, on a thread that lives as long as the read.
// Thread: the RHI role.
class Fetcher {
 public:
  explicit Fetcher(Recipes& recipes) : recipes_(recipes) {}
  ~Fetcher() { cancel(); }
  Fetcher(const Fetcher&) = delete;
  Fetcher& operator=(const Fetcher&) = delete;

  // Whether the entry, which is the handle's or its successor, need not be waited for any longer.
  // If not, its read has begun or waits its turn. One that has failed is left to the caller.
  bool fetch(TextureHandle handle, const TextureEntry& entry);
  // Gives a read that ends within that time to its entry.
  void collect(std::chrono::milliseconds patience);
  void cancel();
  bool is_busy() const { return thread_.joinable(); }

 private:
  Recipes& recipes_;
  TextureHandle handle_;
  int level_ = 0;
  std::future<Bytes> done_;
  std::thread thread_;
};

}  // namespace reprise::rhi
