#include "c_api/embedded_game.h"

#include "c_api/call.h"
#include "viewer/viewer.h"

namespace reprise::c_api {
namespace {

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

}  // namespace

EmbeddedGame::EmbeddedGame(const reprise_config& config, std::shared_ptr<const Mount> assets,
                           DeviceFacts device, ReadSettingsFile read_settings_file, Log log,
                           PackageFactory make_package)
    : create_app_(config.create_app),
      user_(config.user),
      cache_dir_(absolute_or_empty(config.cache_dir)),
      data_dir_(absolute_or_empty(config.data_dir)),
      arguments_(text_or_empty(config.arguments)),
      assets_(std::move(assets)),
      device_(std::move(device)),
      read_settings_file_(read_settings_file),
      log_(std::move(log)),
      make_package_(std::move(make_package)),
      spill_dir_(cache_dir_) {}

AppInstance EmbeddedGame::make_app() {
  if (is_viewer()) return std::make_unique<Viewer>(make_package_);
  return std::unique_ptr<App>(reinterpret_cast<App*>(create_app_(user_)));
}

Result<> EmbeddedGame::load_settings(Settings& settings) {
  if (!cache_dir_.empty()) settings.cache_dir = cache_dir_;
  if (!data_dir_.empty()) settings.data_dir = data_dir_;
  if (is_viewer()) settings.draw_on_demand = true;
  // The assets' reprise.toml is a game's, which may share an app with viewers.
  if (assets_ && !is_viewer()) {
    if (Result<> read = read_settings_file_(*assets_, device_, settings); !read) return read;
  }
  if (Result<> read = apply_arguments(arguments_, settings); !read) return read;
  const std::lock_guard lock(mutex_);
  spill_dir_ = settings.cache_dir;
  return {};
}

Result<> EmbeddedGame::mount(Files& files, const Settings& /*settings*/) {
  return assets_ ? files.mount(assets_) : Result<>{};
}

void EmbeddedGame::remember(const std::shared_ptr<BytesMount>& mount) {
  const std::lock_guard lock(mutex_);
  std::erase_if(bytes_mounts_, [](const auto& held) { return held.expired(); });
  bytes_mounts_.push_back(mount);
}

void EmbeddedGame::session_ended() {
  std::unique_lock lock(mutex_);
  const std::string folder = spill_dir_;
  const std::vector<std::weak_ptr<BytesMount>> mounts = bytes_mounts_;
  lock.unlock();
  if (folder.empty()) return;
  for (const auto& held : mounts) {
    const std::shared_ptr<BytesMount> mount = held.lock();
    if (!mount) continue;
    if (const Result<> moved = mount->move_to_disk(folder); !moved) {
      log_.warning("a model's bytes stay in memory: " + moved.error().message);
    }
  }
}

}  // namespace reprise::c_api
