#include "engine/c_api/embedded_host.h"

#include "engine/c_api/call.h"
#include "engine/viewer/viewer.h"

namespace reprise::c_api {
namespace {

static_assert(static_cast<int>(lifecycle::State::Created) == REPRISE_STATE_CREATED &&
              static_cast<int>(lifecycle::State::Active) == REPRISE_STATE_ACTIVE &&
              static_cast<int>(lifecycle::State::Inactive) == REPRISE_STATE_INACTIVE &&
              static_cast<int>(lifecycle::State::Dormant) == REPRISE_STATE_DORMANT &&
              static_cast<int>(lifecycle::State::Destroyed) == REPRISE_STATE_DESTROYED);
static_assert(static_cast<int>(LogLevel::Error) == REPRISE_LOG_ERROR);

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

Log log_of(const reprise_config& config, Log platform_log) {
  if (config.on_log == nullptr) return platform_log;
  return Log([on_log = config.on_log, user = config.user](LogLevel level, const std::string& line) {
    call_host(on_log, user, static_cast<std::int32_t>(level), line.c_str());
  });
}

}  // namespace

EmbeddedHost::EmbeddedHost(const reprise_config& config, Platform platform)
    : config_(config),
      platform_(std::move(platform)),
      cache_dir_(text_or_empty(config.cache_dir)),
      data_dir_(text_or_empty(config.data_dir)),
      arguments_(text_or_empty(config.arguments)),
      log_(log_of(config, platform_.services->log())),
      assets_(platform_.assets || config.assets_dir == nullptr
                  ? platform_.assets
                  : lazy_folder_mount(config.assets_dir)),
      setups_(config.create_app == nullptr ? std::make_shared<ViewerSetups>() : nullptr),
      spill_dir_(cache_dir_) {}

std::shared_ptr<rhi::Window> EmbeddedHost::window_for(std::shared_ptr<SizedWindow> sized) const {
  if (sized->native() == nullptr || platform_.wrap_window == nullptr) return sized;
  return platform_.wrap_window(sized->native());
}

std::unique_ptr<App> EmbeddedHost::make_app() {
  if (!setups_) {
    return std::unique_ptr<App>(reinterpret_cast<App*>(config_.create_app(config_.user)));
  }
  return std::make_unique<Viewer>(setups_,
                                  [this](ViewId view, const Error& error) { report(view, error); });
}

Result<> EmbeddedHost::load_settings(Settings& settings) {
  if (!cache_dir_.empty()) settings.cache_dir = cache_dir_;
  if (!data_dir_.empty()) settings.data_dir = data_dir_;
  if (setups_) settings.draw_on_demand = true;
  // The assets' reprise.toml is a game's, which may share an app with viewers.
  if (assets_ && !setups_) {
    if (Result<> read = apply_settings_in(*assets_, platform_.device, settings); !read) return read;
  }
  if (Result<> read = apply_arguments(arguments_, settings); !read) return read;
  const std::lock_guard lock(mutex_);
  spill_dir_ = settings.cache_dir;
  return {};
}

Result<> EmbeddedHost::mount(Files& files, const Settings& /*settings*/) {
  return assets_ ? files.mount(assets_) : Result<>{};
}

void EmbeddedHost::remember(const std::shared_ptr<BytesMount>& mount) {
  const std::lock_guard lock(mutex_);
  std::erase_if(bytes_mounts_, [](const auto& held) { return held.expired(); });
  bytes_mounts_.push_back(mount);
}

void EmbeddedHost::move_bytes_to_disk() {
  std::unique_lock lock(mutex_);
  const std::string folder = spill_dir_;
  const std::vector<std::weak_ptr<BytesMount>> mounts = bytes_mounts_;
  lock.unlock();
  if (folder.empty()) return;
  for (const auto& held : mounts) {
    const std::shared_ptr<BytesMount> mount = held.lock();
    if (!mount) continue;
    if (const Result<> moved = mount->move_to_disk(folder); !moved) {
      log_.warning("a map's bytes stay in memory: " + moved.error().message);
    }
  }
}

void EmbeddedHost::return_freed_pages() {
  move_bytes_to_disk();
  platform_.services->return_freed_pages();
}

void EmbeddedHost::state_changed(lifecycle::State state) {
  call_host(config_.on_state, config_.user, static_cast<reprise_state>(state));
}

void EmbeddedHost::report(ViewId view, const Error& error) const {
  // The engine has logged its own failures.
  if (config_.on_error == nullptr && view != 0) log_.error(error.message);
  call_host(config_.on_error, config_.user, view, code_of(error), error.message.c_str());
}

void EmbeddedHost::message(const std::string& text) {
  call_host(config_.on_message, config_.user, text.c_str(), text.size());
}

void EmbeddedHost::map_progress(ViewId view, float fraction) {
  call_host(config_.on_progress, config_.user, view, fraction);
}

void EmbeddedHost::map_opened(ViewId view, const Result<>& result) {
  call_host(config_.on_opened, config_.user, view, code_of(result), message_of(result));
}

void EmbeddedHost::presented(const PresentedFrame& frame) {
  if (frame.first_whole) call_host(config_.on_ready, config_.user, frame.view);
}

}  // namespace reprise::c_api
