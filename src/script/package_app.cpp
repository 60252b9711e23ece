#include <utility>

#include "reprise/package.h"

namespace reprise {

PackageApp::PackageApp(PackageOptions options, std::shared_ptr<const Mount> files)
    : options_(std::move(options)), files_(std::move(files)) {}

PackageApp::~PackageApp() = default;

void PackageApp::configure(Settings& settings) { settings.draw_on_demand = true; }

void PackageApp::restore(std::string_view state) { options_.saved_state = state; }

Result<> PackageApp::start() {
  PackageOptions options = options_;
  if (!options.on_exit) options.on_exit = [this] { engine().request_quit(); };
  std::shared_ptr<const Mount> files = files_;
  // The engine outlives the package and its loads.
  if (!files) files = std::shared_ptr<const Mount>(&engine().files(), [](const Mount*) {});
  package_ =
      std::make_unique<Package>(engine(), engine().view(), std::move(files), std::move(options));
  (void)package_->start();
  return {};
}

void PackageApp::tick(float seconds) { package_->tick(seconds); }

void PackageApp::input(View& view, const Input& input) {
  if (view.id() != kMainView || package_->input(input)) return;
  const Key& key = std::get<Key>(input);
  if (key.code == KeyCode::Back && key.phase == KeyPhase::Up) engine().request_quit();
}

void PackageApp::resize(View& view) {
  if (package_ && view.id() == kMainView) package_->resize();
}

void PackageApp::focus(bool focused) { package_->focus(focused); }
void PackageApp::did_resume() { package_->did_resume(); }
void PackageApp::will_suspend() { package_->will_suspend(); }
void PackageApp::low_memory(MemoryPressure pressure) { package_->low_memory(pressure); }
void PackageApp::message(std::string_view text) { package_->message(text); }
std::string PackageApp::save() { return package_ ? package_->save() : options_.saved_state; }

void PackageApp::quit() {
  if (!package_) return;
  package_->stop();
  options_.saved_state = package_->save();
  package_.reset();
}

}  // namespace reprise
