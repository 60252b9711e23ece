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

void Targets::keep(rhi::PixelFormat format, const rhi::CommandList& list) {
  const auto is_taken = [&](const Target& it) { return it.taken && it.format == format; };
  if (std::ranges::any_of(targets_, is_taken)) return;
  for (Target& target : targets_) {
    target.taken |= target.format == format && std::ranges::count(target.views, list.view()) > 0;
  }
}

void Targets::end_list(rhi::CommandList& list, bool once) {
  for (Target& target : targets_) {
    const bool taken = std::exchange(target.taken, false);
    if (!once) std::erase(target.views, list.view());
    if (!once && taken) target.views.push_back(list.view());
    if (taken || !target.views.empty()) continue;
    list.destroy(target.handle);
    handles_.give_back(std::exchange(target.handle, {}));
  }
  std::erase_if(targets_, [](const Target& target) { return !target.handle; });
}

void Targets::forget(const std::function<bool(std::uint32_t)>& is_gone) {
  for (Target& target : targets_) std::erase_if(target.views, std::cref(is_gone));
}

bool Targets::has_orphans() const {
  return std::ranges::any_of(targets_, [](const Target& target) { return target.views.empty(); });
}

}  // namespace reprise::render
