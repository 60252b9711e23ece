#pragma once

#include <string>
#include <vector>

#include "host/reconciler.h"
#include "reprise/engine.h"

namespace reprise {

// Which package it is, and where it runs.
struct PackagePlace {
  static PackagePlace of(const DescribedView& view, const FoundPackage& package,
                         const Settings& settings);
  // Whether a package in that place goes on from the saved state of one in this.
  bool leads_to(const PackagePlace& next) const;

  std::string identity;
  std::string key;  // The host's, in place of the next two.
  ViewId view = 0;
  std::uint32_t closes = 0;
  RequestId request = 0;
};

// The saved states of packages that do not run. They outlive quits. Thread: the Game role.
class PackageStates {
 public:
  // Of those whose view has gone, but whose key may come again.
  static constexpr std::size_t kMaxWithoutView = 32;

  std::string find(const PackagePlace& place) const;
  // In place of the last one of that view, or of that key.
  void keep(const PackagePlace& place, std::string state);
  void forget_view(ViewId view);
  // For those that were removed while the engine had quit.
  void forget_missing_views(Engine& engine);

 private:
  struct Kept {
    PackagePlace place;
    std::string state;
  };

  std::vector<Kept> kept_;  // Oldest first.
};

}  // namespace reprise
