#include <algorithm>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include "reprise/drawing.h"
#include "scene/drawing_data.h"
#include "scene/images/image_model.h"
#include "scene/images/mip_chain.h"
#include "scene/images/spread_color.h"

namespace reprise {
namespace {

Texture make_texture(const Image& image, const TextureOptions& options) {
  const auto [width, height] = image.size;
  if (std::max(width, height) > DynamicTexture::kMaxSide) {
    refuse(ErrorCode::TooLarge, "a dynamic texture is at most " +
                                    std::to_string(DynamicTexture::kMaxSide) + " pixels a side");
  }
  if (width <= 0 || height <= 0 || std::cmp_not_equal(image.rgba.size(), width * height * 4)) {
    refuse(ErrorCode::InvalidArgument,
           "a dynamic texture needs a size, and 4 bytes for each pixel");
  }
  std::vector<std::uint8_t> pixels = image.rgba;
  if (options.is_color) straighten_alpha(pixels);
  // No farther than it must, so that a small change stays a small upload.
  if (options.is_color && (options.smooth || options.mipmaps)) {
    spread_color(pixels, image.size, options.mipmaps ? kWholeImage : kFilterReach);
  }
  if (!options.mipmaps) {
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1,
            options.is_color, Bytes::own(std::move(pixels))};
  }
  Job job;
  MipChain chain(job, width, height);
  std::ranges::copy(pixels, chain.first_level().begin());
  return std::move(chain).finish(job, options.is_color);
}

void find_changed_rows(const Texture& before, TextureVersion& version) {
  const Texture& now = version.texture;
  const std::size_t row_bytes = std::size_t{4} * now.width;
  const auto is_same = [&](int row) {
    return before.width == now.width && before.height == now.height &&
           std::memcmp(before.pixels.bytes().data() + row * row_bytes,
                       now.pixels.bytes().data() + row * row_bytes, row_bytes) == 0;
  };
  int first = 0;
  int end = static_cast<int>(now.height);
  while (first < end && is_same(first)) ++first;
  while (first < end && is_same(end - 1)) --end;
  version.first_changed_row = first;
  version.changed_rows = end - first;
}

Error out_of_memory() { return {ErrorCode::Full, "there is not enough memory for the texture"}; }

}  // namespace

Result<DynamicTexture> DynamicTexture::make(const Image& image, const TextureOptions& options) try {
  DynamicTexture made;
  made.state_ = std::make_shared<TextureState>();
  made.state_->latest = std::make_shared<const TextureVersion>(
      TextureVersion{std::make_shared<char>(), 0, options, make_texture(image, options)});
  return made;
} catch (const Refusal& refusal) {
  return refusal.error;
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Result<> DynamicTexture::update(const Image& image) try {
  if (!state_) return Error{ErrorCode::InvalidArgument, "the dynamic texture was never made"};
  const TextureVersion& last = *state_->latest;
  TextureVersion next{last.identity, last.number + 1, last.options,
                      make_texture(image, last.options)};
  find_changed_rows(last.texture, next);
  if (next.changed_rows > 0) {
    state_->latest = std::make_shared<const TextureVersion>(std::move(next));
  }
  return {};
} catch (const Refusal& refusal) {
  return refusal.error;
} catch (const std::bad_alloc&) {
  return out_of_memory();
}

Size DynamicTexture::size() const {
  if (!state_) return {};
  const Texture& texture = state_->latest->texture;
  return {static_cast<int>(texture.width), static_cast<int>(texture.height)};
}

}  // namespace reprise
