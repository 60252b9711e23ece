#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "scene/model_data.h"

// Binomial's transcoder, in a build that has it. All of it may throw std::bad_alloc. Thread: any.

namespace reprise::basis {

using Input = std::span<const std::byte>;
using Output = std::span<std::byte>;

inline constexpr std::size_t kUastcBlockBytes = 16;

// The codebooks that the levels of an ETC1S image share.
class Etc1sCodebooks {
 public:
  struct Parts {
    std::uint16_t endpoint_count;
    std::uint16_t selector_count;
    Input endpoints;
    Input selectors;
    Input tables;
  };

  Etc1sCodebooks();
  ~Etc1sCodebooks();

  // These two are false if the data is damaged.
  [[nodiscard]] bool read(const Parts& parts);
  // To Etc2Rgba, or to Etc2Rgb if `alpha` is empty. The colours lose nothing.
  [[nodiscard]] bool to_etc2(Input color, Input alpha, std::uint32_t width, std::uint32_t height,
                             Output blocks);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Block by block; Rgba8 gives the four rows of each in turn. False if a block is damaged.
[[nodiscard]] bool from_uastc(Input blocks, TextureEncoding to, Output output);
// The same, to Rgba8, from what Etc1sCodebooks::to_etc2 has written.
void from_etc1s(Input blocks, TextureEncoding from, Output output);

}  // namespace reprise::basis
