#include "desktop/desktop_host.h"

#include <cstdlib>

#include "gpu/glibc_heap.h"
#include "gpu/platforms.h"
#include "rhi/device.h"
#include "settings/settings_reader.h"

namespace reprise::desktop {
namespace {

// As the XDG Base Directory specification lays them out.
std::string user_folder(const char* variable, const char* below_home, const std::string& name) {
  const char* base = std::getenv(variable);
  if (base != nullptr && base[0] == '/') return std::string(base) + "/" + name;
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::string(home) + below_home + name;
}

}  // namespace

DesktopHost::DesktopHost(Options options, Screen& screen, std::shared_ptr<AudioPlatform> audio)
    : options_(std::move(options)), screen_(screen), audio_(std::move(audio)) {}

template <class Change>
void DesktopHost::hear(const Change& change) {
  {
    const std::lock_guard lock(mutex_);
    change(heard_);
  }
  screen_.wake();
}

Result<> DesktopHost::load_settings(Settings& settings) {
  if (settings.data_dir.empty()) {
    settings.data_dir = user_folder("XDG_DATA_HOME", "/.local/share/", options_.name);
  }
  if (settings.cache_dir.empty()) {
    settings.cache_dir = user_folder("XDG_CACHE_HOME", "/.cache/", options_.name);
  }
  // With no display to keep up with, the same frame number is always the same picture.
  if (options_.headless && settings.fixed_step == 0) settings.fixed_step = 1.0F / 60;
  if (!options_.assets.empty()) {
    const Result<std::shared_ptr<Mount>> assets = folder_mount(options_.assets);
    if (!assets) return assets.error();
    const DeviceFacts device{
        .find_gpu_name = [this] { return rhi::find_gpu_name(gpu_platform()); }};
    if (Result<> read = apply_settings_in(**assets, device, settings); !read) return read;
  }
  if (Result<> overridden = options_.override_settings(settings); !overridden) return overridden;
  hear([&](Heard& heard) { heard.settings = settings; });
  return {};
}

Result<> DesktopHost::mount(Files& files, const Settings& /*settings*/) {
  if (options_.assets.empty()) return {};
  const Result<std::shared_ptr<Mount>> assets = folder_mount(options_.assets);
  return assets ? files.mount(*assets) : assets.error();
}

std::shared_ptr<rhi::Platform> DesktopHost::gpu_platform() {
  return options_.headless ? make_headless_gpu_platform() : make_x11_gpu_platform();
}

void DesktopHost::ticked(Engine& engine) {
  if (std::exchange(awaits_tick_, false)) hear([](Heard& heard) { ++heard.awaited_ticks; });
  if (options_.frames == 0 && !keeps_drawing_) return;
  View& view = engine.view();
  view.request_frame();  // Or a still scene that draws on demand would never get that far.
  if (options_.screenshot.empty() || whole_ticks_ == options_.frames || view.loading()) return;
  if (++whole_ticks_ < options_.frames) return;
  view.capture({}, [this](Result<Image> image) {
    if (!image) return failed(image.error());
    hear([&](Heard& heard) { heard.last_frame = std::move(*image); });
  });
}

void DesktopHost::return_freed_pages() { purge_glibc_heap(); }

void DesktopHost::state_changed(lifecycle::State state) {
  hear([&](Heard& heard) { heard.state = state; });
}

void DesktopHost::failed(const Error& error) {
  hear([&](Heard& heard) { heard.failure = heard.failure.value_or(error); });
}

bool DesktopHost::is_fatal(const Error& error) const {
  return options_.model_errors_are_fatal && !(options_.forgives && options_.forgives(error));
}

// Without a window, all that a run is for is a whole picture.
void DesktopHost::view_failed(ViewId /*view*/, const Error& error) {
  if (error.code == ErrorCode::Device ? options_.headless : is_fatal(error)) failed(error);
}

void DesktopHost::load_finished(ViewId view, RequestId /*request*/, const Result<>& result) {
  if (!result && result.error().code != ErrorCode::Cancelled && is_fatal(result.error())) {
    failed(result.error());
  }
  if (view == kMainView) hear([](Heard& heard) { ++heard.models_opened; });
}

void DesktopHost::presented(const PresentedFrame& frame) {
  hear([&](Heard& heard) {
    heard.whole_frames += frame.whole ? 1 : 0;
    heard.first_whole_frames += frame.first_whole ? 1 : 0;
    heard.frame_size = frame.size;
  });
}

bool DesktopHost::quit_requested() {
  hear([](Heard& heard) { heard.quit_requested = true; });
  return true;
}

}  // namespace reprise::desktop
