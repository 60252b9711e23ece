#include "render/targets.h"

#include <algorithm>
#include <utility>

namespace reprise::render {

rhi::TextureHandle Targets::take(Size size, rhi::PixelFormat format, int levels,
                                 rhi::CommandList& list) {
  auto target = std::ranges::find_if(targets_, [&](const Target& it) {
    return !it.taken && it.size == size && it.format == format && it.levels == levels;
  });
  if (target == targets_.end()) {
    target = targets_.insert(target, {size, format, levels, handles_.take()});
    list.create(target->handle, {.size = size, .format = format, .target_levels = levels});
  }
  target->taken = true;
  return target->handle;
}

void Targets::end_list(rhi::CommandList& list) {
  for (Target& target : targets_) {
    std::erase(target.views, list.view());
    if (std::exchange(target.taken, false)) target.views.push_back(list.view());
    if (!target.views.empty()) continue;
    list.destroy(target.handle);
    handles_.give_back(target.handle);
  }
  std::erase_if(targets_, [](const Target& target) { return target.views.empty(); });
}

void Targets::forget(std::uint32_t view) {
  for (Target& target : targets_) std::erase(target.views, view);
}

bool Targets::has_orphans() const {
  return std::ranges::any_of(targets_, [](const Target& target) { return target.views.empty(); });
}

}  // namespace reprise::render
