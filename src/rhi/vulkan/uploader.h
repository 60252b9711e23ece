#pragma once

#include <cstdint>
#include <vector>

#include "rhi/vulkan/memory.h"
#include "rhi/vulkan/queue.h"

namespace reprise::rhi::vulkan {

// Makes and fills textures, in the queue's open batch. Between commands, every texture is in the
// layout for shaders. Pixels pass through a few small buffers, so that a load needs no second copy.
class Uploader {
 public:
  Uploader(const Gpu& gpu, Memory& memory, Queue& queue)
      : gpu_(gpu), memory_(memory), queue_(queue) {}

  Texture make(const TextureShape& shape);
  // Waits for the GPU only within an upload that is larger than a frame's share.
  void write(const Texture& texture, const TextureRows& rows);
  // Gives the buffers up, once the GPU has read them.
  void release();

 private:
  struct Stage {
    Buffer buffer;
    std::size_t used = 0;
    std::uint64_t last_batch = 0;
  };

  // One with room for so many bytes.
  Stage& stage_for(std::size_t bytes);

  const Gpu& gpu_;
  Memory& memory_;
  Queue& queue_;
  std::vector<Stage> stages_;  // The one being filled is last.
};

}  // namespace reprise::rhi::vulkan
