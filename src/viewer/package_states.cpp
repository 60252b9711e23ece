#include "viewer/package_states.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "files/package_mount.h"

namespace reprise {
namespace {

// A path counts from the data folder, since Android may move an app's folders, but all together.
std::string identity_of(const PackageOrigin& origin, const std::string& data_dir) {
  if (!origin.identity.empty() || origin.disk_path.empty()) return origin.identity;
  const std::filesystem::path root = package_root(origin.disk_path);
  const std::filesystem::path relative = root.lexically_relative(package_root(data_dir));
  return "file:" + (relative.empty() ? root : relative).generic_string();
}

}  // namespace

PackagePlace PackagePlace::of(const DescribedView& view, const FoundPackage& package,
                              const Settings& settings) {
  const PackageOrigin& origin = package.source.package;
  return {identity_of(origin, settings.data_dir), origin.state_key, view.id(),
          view.models().front().description->closes, package.request};
}

bool PackagePlace::leads_to(const PackagePlace& next) const {
  if (identity != next.identity || key != next.key) return false;
  if (!key.empty()) return true;
  return identity.empty() ? request == next.request : view == next.view && closes == next.closes;
}

std::string PackageStates::find(const PackagePlace& place) const {
  for (const Kept& kept : kept_) {
    if (kept.place.leads_to(place)) return kept.state;
  }
  return {};
}

void PackageStates::keep(const PackagePlace& place, std::string state) {
  std::erase_if(kept_, [&](const Kept& kept) {
    return kept.place.view == place.view || (!place.key.empty() && kept.place.key == place.key);
  });
  kept_.push_back({place, std::move(state)});
}

void PackageStates::forget_view(ViewId view) {
  const auto found = std::ranges::find(kept_, view, [](const Kept& it) { return it.place.view; });
  if (found == kept_.end()) return;
  found->place.view = 0;
  if (found->place.key.empty()) kept_.erase(found);
  const auto has_no_view = [](const Kept& kept) { return kept.place.view == 0; };
  if (std::cmp_greater(std::ranges::count_if(kept_, has_no_view), kMaxWithoutView)) {
    kept_.erase(std::ranges::find_if(kept_, has_no_view));
  }
}

void PackageStates::forget_missing_views(Engine& engine) {
  const auto is_missing = [&](const Kept& kept) {
    return kept.place.view != 0 && engine.find_view(kept.place.view) == nullptr;
  };
  for (;;) {
    const auto found = std::ranges::find_if(kept_, is_missing);
    if (found == kept_.end()) return;
    forget_view(found->place.view);
  }
}

}  // namespace reprise
