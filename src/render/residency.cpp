#include "render/residency.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "render/texture_demand.h"

namespace reprise::render {
namespace {

constexpr std::uint32_t kLeastSide = 64;  // Every texture keeps the levels that are no larger.
// A level that would make up less than a quarter of the nearest pixel's colour is left out.
constexpr float kShownBias = 0.25F;
// For a GPU's own estimate of the level, which need not be exact.
constexpr float kCaptureBias = -0.5F;
// A level goes only when it is this far from being needed, and in play only after so many lists.
constexpr float kSlack = 0.5F;
constexpr int kPatience = 120;
constexpr std::uint64_t kLeastShortBudget = 16U << 20U;
constexpr int kNoNeed = std::numeric_limits<int>::max();
constexpr float kUnseen = std::numeric_limits<float>::infinity();

// What is not a number asks for the first.
int level_for(float texels_per_pixel, float bias, int coarsest) {
  const float level = std::log2(texels_per_pixel) + bias;
  return level > 0 ? static_cast<int>(std::min(level, static_cast<float>(coarsest))) : 0;
}

}  // namespace

std::uint64_t Residency::Image::bytes_from(int first) const {
  std::uint64_t bytes = 0;
  for (int at = first; at < levels; ++at) {
    bytes += level_bytes(encoding, std::max(width >> at, 1U), std::max(height >> at, 1U));
  }
  return bytes;
}

Residency::Image* Residency::find(rhi::TextureHandle handle) {
  const bool live = handle.slot < images_.size() && images_[handle.slot].handle == handle;
  return live ? &images_[handle.slot] : nullptr;
}

void Residency::add(rhi::TextureHandle handle, const Texture& texture) {
  needs_plan_ = true;
  if (find(handle) != nullptr) return;
  if (handle.slot >= images_.size()) images_.resize(handle.slot + 1);
  Image& image = images_[handle.slot] = {handle, texture.width, texture.height,
                                         static_cast<int>(texture.levels), texture.encoding};
  while (image.coarsest + 1 < image.levels &&
         std::max(image.width, image.height) >> image.coarsest > kLeastSide) {
    ++image.coarsest;
  }
}

void Residency::remove(rhi::TextureHandle handle) {
  if (Image* image = find(handle)) {
    *image = {};
    needs_plan_ = true;
  }
}

void Residency::follow(const Audience& audience) {
  for (auto it = views_.begin(); it != views_.end();) {
    const bool is_hidden = std::ranges::count(audience.shown, it->first) == 0;
    const bool is_gone = is_hidden && std::ranges::count(audience.hidden, it->first) == 0;
    needs_plan_ |= std::exchange(it->second.is_hidden, is_hidden) != is_hidden || is_gone;
    it = is_gone ? views_.erase(it) : std::next(it);
  }
  if (std::exchange(trims_, audience.trims) != audience.trims) {
    forget_capture();
    needs_plan_ = drops_hidden_ = true;
  }
  if (std::exchange(is_short_, audience.is_short) != audience.is_short) {
    short_budget_ = 0;
    needs_plan_ = true;
  }
}

void Residency::forget_capture() {
  needs_plan_ |= !capture_.empty();
  capture_.clear();
}

void Residency::rest() {
  forget_capture();
  for (auto& [id, view] : views_) {
    for (Need& need : view.needs) {
      needs_plan_ |= std::exchange(need.level, need.enough) != need.enough;
    }
  }
}

bool Residency::has_surplus() {
  plan();
  return has_surplus_;
}

bool Residency::record(const Snapshot& snapshot, const Bindings& bindings, Purpose purpose,
                       rhi::CommandList& list) {
  ++round_;
  measure(snapshot, bindings, purpose == Purpose::Capture);
  if (round_ > captured_in_ + kPatience) forget_capture();
  if (purpose == Purpose::Capture) {
    update_capture();
  } else if (!listed_.empty() || (purpose == Purpose::Show && views_.contains(list.view()))) {
    const auto [entry, is_new] = views_.try_emplace(list.view());
    View& view = entry->second;
    const bool is_hidden = purpose == Purpose::Prepare && (is_new || view.is_hidden);
    needs_plan_ |= std::exchange(view.is_hidden, is_hidden) != is_hidden;
    update(view, snapshot.size, list.in_play());
  }
  plan();

  const auto tell = [&](Image& image) {
    if (image.planned < image.level && list.in_play()) image.ticket = list.take_ticket();
    list.keep_levels(image.handle, image.level = image.planned);
  };
  if (std::exchange(has_surplus_, false)) {
    for (Image& image : images_) {
      if (image.planned > image.level) tell(image);
    }
  }
  // Finer levels come only with a list that has the image, so that a frame follows which shows
  // them.
  bool lags = false;
  for (Image* image : listed_) {
    if (image->planned < image->level) tell(*image);
    image->is_new = false;
    lags |= image->texels >= 0 && !image->ticket.expired();
  }
  return lags && list.in_play();
}

void Residency::enlist(rhi::TextureHandle handle) {
  Image& image = images_[handle.slot];
  if (std::exchange(image.listed_in, round_) == round_) return;
  image.texels = -1;
  image.has_need = false;
  listed_.push_back(&image);
}

void Residency::measure(const Snapshot& snapshot, const Bindings& bindings, bool strict) {
  const std::vector<Bound>& models = bindings.models;
  listed_.clear();
  first_material_.clear();
  std::size_t materials = 0;
  for (const Bound& model : models) {
    first_material_.push_back(materials);
    if (!model.textures.empty()) materials += model.materials.size();
    for (const rhi::TextureHandle handle : model.textures) enlist(handle);
  }
  for (const rhi::TextureHandle handle : bindings.replacements) enlist(handle);
  if (listed_.empty()) return;

  uv_per_pixel_.assign(materials, {kUnseen, kUnseen});
  const Magnification magnification(snapshot, strict);
  for (const DrawItem& item : snapshot.items) {
    const Bound& model = models[item.model];
    if (model.textures.empty()) continue;
    const ModelData& data = *snapshot.models[item.model];
    // Neither zero nor infinite, so that no quotient is undefined or counts as unseen.
    const float pixels = std::clamp(magnification.pixels_per_unit(item), 1e-6F, 1e30F);
    for (const Primitive& primitive : snapshot.geometry_of(item)->meshes[item.mesh].primitives) {
      const std::uint32_t material = primitive.material_in(item.variant);
      std::array<float, 2> own = {kUnseen, kUnseen};
      const bool is_plain = item.first_uv == kNone && item.texture_count == 0;
      auto& least = is_plain ? uv_per_pixel_[first_material_[item.model] + material] : own;
      for (std::size_t set = 0; set < least.size(); ++set) {
        const UvDensity& density = primitive.uv_density[set];
        least[set] = std::min(least[set], (strict ? density.least : density.usual) / pixels);
      }
      if (is_plain) continue;
      const UvTransform* uvs =
          item.first_uv == kNone ? nullptr : &snapshot.animated_uvs[item.first_uv];
      ask(data, model, model.materials[material], own, uvs);
      for (std::size_t i = item.first_texture; i - item.first_texture < item.texture_count; ++i) {
        const ReplacedTexture& replaced = snapshot.textures[i];
        const TextureUse* use = model.materials[material].uses[replaced.slot];
        if (replaced.material != material || use == nullptr) continue;
        ask(bindings.replacements[i], replaced.image->textures.front(), *use, own, uvs);
      }
    }
  }
  for (std::size_t index = 0; index < models.size(); ++index) {
    const Bound& model = models[index];
    for (std::size_t i = 0; !model.textures.empty() && i < model.materials.size(); ++i) {
      const std::array<float, 2>& least = uv_per_pixel_[first_material_[index] + i];
      if (least[0] != kUnseen) ask(*snapshot.models[index], model, model.materials[i], least, {});
    }
  }
}

void Residency::ask(const ModelData& data, const Bound& model, const GpuMaterial& material,
                    std::array<float, 2> uv_per_pixel, const UvTransform* animated_uvs) {
  for (const TextureUse* use : material.uses) {
    if (use == nullptr) continue;
    ask(model.textures[use->texture], data.textures[use->texture], *use, uv_per_pixel,
        animated_uvs);
  }
}

void Residency::ask(rhi::TextureHandle handle, const Texture& texture, const TextureUse& use,
                    std::array<float, 2> uv_per_pixel, const UvTransform* animated_uvs) {
  const bool animated = animated_uvs != nullptr && use.animated_uv != kNone;
  const UvTransform& transform = animated ? animated_uvs[use.animated_uv] : use.uv_transform;
  float texels = uv_per_pixel[use.uv_set] * texels_per_uv(texture, transform);
  // Such a sampler reads the first level from any distance.
  if (use.sampler.mip == MipFilter::None || !(texels > 0)) texels = 0;
  Image& image = images_[handle.slot];
  image.texels = image.texels < 0 ? texels : std::min(image.texels, texels);
}

void Residency::update(View& view, Size size, bool in_play) {
  const auto is_over = [&](const Need& need) {
    const Image* image = find(need.texture);
    return image == nullptr || image->listed_in != round_;
  };
  needs_plan_ |= std::erase_if(view.needs, is_over) > 0;
  for (Need& need : view.needs) {
    Image& image = images_[need.texture.slot];
    image.has_need = true;
    const Need before = need;
    need.is_drawn = image.texels >= 0;
    if (need.is_drawn) {
      need.level = std::min(need.level, level_for(image.texels, kShownBias, image.coarsest));
      const bool has_spare =
          level_for(image.texels, kShownBias - kSlack, image.coarsest) > need.level;
      need.enough = has_spare ? level_for(image.texels, kShownBias, image.coarsest) : need.level;
      need.spare_lists = has_spare ? need.spare_lists + 1 : 0;
      if (!in_play || need.spare_lists > kPatience) need.level = need.enough;
    }
    needs_plan_ |= need.level != before.level || need.is_drawn != before.is_drawn;
  }
  for (const Image* image : listed_) {
    if (image->has_need) continue;
    // One that no item has yet is made ready for a mesh that fills the view, and shows half of it.
    const float filling = static_cast<float>(std::max(image->width, image->height)) /
                          static_cast<float>(2 * std::max(size.width, size.height));
    const bool is_drawn = image->texels >= 0;
    const int level = level_for(is_drawn ? image->texels : filling, kShownBias, image->coarsest);
    view.needs.push_back({image->handle, level, level, 0, is_drawn});
    needs_plan_ = true;
  }
}

void Residency::update_capture() {
  capture_.clear();
  captured_in_ = round_;
  needs_plan_ = true;
  for (const Image* image : listed_) {
    if (image->texels < 0) continue;
    // Any other size is rounded as it is halved, and then a pixel would depend on the first level.
    const bool halves = std::has_single_bit(image->width) && std::has_single_bit(image->height);
    capture_.push_back(
        {image->handle, halves ? level_for(image->texels, kCaptureBias, image->coarsest) : 0});
  }
}

void Residency::plan() {
  if (!std::exchange(needs_plan_, false)) return;
  for (Image& image : images_) image.for_shown = image.for_hidden = image.for_capture = kNoNeed;
  for (const auto& [id, view] : views_) {
    for (const Need& need : view.needs) {
      Image* image = find(need.texture);
      if (image == nullptr) continue;
      int& finest = need.is_drawn && !view.is_hidden ? image->for_shown : image->for_hidden;
      finest = std::min(finest, need.level);
    }
  }
  for (const Need& need : capture_) {
    if (Image* image = find(need.texture)) image->for_capture = need.level;
  }
  for (Image& image : images_) {
    // What is hidden keeps levels, but is given none that have gone.
    int kept = std::max(image.for_hidden, image.level);
    if (image.for_hidden == kNoNeed && image.for_shown == kNoNeed && !image.is_new) {
      kept = image.level;
    }
    image.for_shown = std::min(image.for_shown, image.coarsest);
    image.planned = std::min(image.for_shown, drops_hidden_ ? kNoNeed : kept);
  }
  fit_budget();
  has_surplus_ = false;
  for (Image& image : images_) {
    image.planned = std::min(image.planned, image.for_capture);
    has_surplus_ |= image.planned > image.level;
  }
  // A trim holds until the device has been told.
  drops_hidden_ &= has_surplus_;
  needs_plan_ = drops_hidden_;
}

void Residency::fit_budget() {
  std::uint64_t total = 0;
  for (const Image& image : images_) total += image.bytes_from(image.planned);
  if (is_short_ && short_budget_ == 0) short_budget_ = std::max(total / 2, kLeastShortBudget);
  const std::uint64_t budget = is_short_ ? std::min(budget_, short_budget_) : budget_;
  if (total <= budget) return;

  std::vector<Image*> order;
  for (Image& image : images_) {
    if (image.planned < image.coarsest) order.push_back(&image);
  }
  const auto reduce = [&](Image& image, int level) {
    total -= image.bytes_from(image.planned) - image.bytes_from(level);
    image.planned = level;
  };
  std::ranges::sort(order, {}, [](const Image* it) { return std::pair(it->listed_in, it); });
  for (Image* image : order) {
    if (total > budget) reduce(*image, image->for_shown);
  }
  // Then a level at a time, from whichever is the largest.
  const auto is_smaller = [](const Image* a, const Image* b) {
    return std::pair(a->bytes_from(a->planned), a) < std::pair(b->bytes_from(b->planned), b);
  };
  std::erase_if(order, [](const Image* image) { return image->planned == image->coarsest; });
  std::ranges::make_heap(order, is_smaller);
  while (total > budget && !order.empty()) {
    std::ranges::pop_heap(order, is_smaller);
    Image& largest = *order.back();
    reduce(largest, largest.planned + 1);
    if (largest.planned == largest.coarsest) {
      order.pop_back();
    } else {
      std::ranges::push_heap(order, is_smaller);
    }
  }
}

}  // namespace reprise::render
