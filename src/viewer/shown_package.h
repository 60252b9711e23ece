#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/reconciler.h"
#include "viewer/package_states.h"
#include "viewer/running_package.h"

namespace reprise {

// The package in one view, if it has one, and the messages that wait for it. It runs only while
// the engine does and the view is shown. Thread: the Game role.
class ShownPackage {
 public:
  // What a viewer's packages share.
  struct Shared {
    PackageFactory make;
    PackageStates states;
    bool resumed = false;
    bool focused = false;
  };

  ShownPackage(Shared& shared, Engine& engine, DescribedView& view)
      : shared_(shared), engine_(engine), view_(view) {}
  ShownPackage(const ShownPackage&) = delete;
  ShownPackage& operator=(const ShownPackage&) = delete;

  // Also once it has ended.
  bool has_view() const { return package_ != nullptr; }
  // As Reconciler::open_package.
  Result<> open(const FoundPackage& found, const std::function<void()>& empty_scene);
  // Keeps its state, and frees it.
  void stop();
  // Keeps its state now, if a package in that place is to go on from it.
  void hand_state_to(const PackagePlace& place);
  // After any change of the engine's state, of the view or of the package.
  void follow();
  // Does nothing unless a package runs.
  template <class... Parameters, class... Arguments>
  void call(void (RunningPackage::*callback)(Parameters...), const Arguments&... arguments) {
    if (!package_) return;
    (*package_.*callback)(arguments...);
    follow();
  }
  void tick(float seconds);
  // With `is_addressed`, the host hears if there turns out to be no such package.
  void send(RequestId request, std::string_view text, bool is_addressed);
  void drop_messages();

  bool is_loading() const;
  bool is_busy() const;

 private:
  struct Waiting {
    RequestId request = 0;
    std::string text;
    bool is_addressed = false;
  };

  PackageOptions options();
  Result<> start(const FoundPackage& found, const PackagePlace& place);
  Result<> reload(const FoundPackage& found, const PackagePlace& place);
  void on_error(const PackageError& error);
  void tell_failure(RequestId request, const PackageError& error) const;
  void tell(ViewEvent::Type type) const;
  void tell_sounding(bool sounding);
  bool takes(RequestId request) const;
  bool may_yet_take(RequestId request) const;
  void deliver_messages();
  void report_dropped() const;

  Shared& shared_;
  Engine& engine_;
  DescribedView& view_;
  PackagePlace place_;
  std::string disk_path_;
  Color background_;       // The host's, as it was last applied.
  bool resumed_ = false;   // As the package has heard.
  bool settled_ = false;   // What it asked for as it started has loaded.
  bool sounding_ = false;  // As the host has heard.
  bool exits_ = false;
  std::optional<std::vector<PackageError>> opening_errors_;  // Only during `open`.
  std::vector<Waiting> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::unique_ptr<RunningPackage> package_;  // Last, since it calls back.
};

}  // namespace reprise
