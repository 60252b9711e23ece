#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/host.h"
#include "engine/viewer/viewer_setup.h"
#include "files/bytes_mount.h"
#include "files/disk_mounts.h"
#include "reprise/reprise.h"
#include "rhi/window.h"
#include "settings/settings_reader.h"

namespace reprise::c_api {

// A window whose size is whatever the host said last. Thread: any.
class SizedWindow final : public rhi::Window {
 public:
  SizedWindow(void* native, Size size) : native_(native) { resize(size); }

  void* native() const override { return native_; }
  Size size() const override {
    const std::uint32_t packed = packed_size_;
    return {static_cast<int>(packed >> 16U), static_cast<int>(packed & 0xFFFFU)};
  }
  void resize(Size size) { packed_size_ = size.width << 16U | size.height; }

 private:
  static_assert(REPRISE_MAX_SIDE < 1 << 15);

  void* native_;
  std::atomic<std::uint32_t> packed_size_;
};

// What an operating system adds to an embedded engine.
struct Platform {
  // Asked for the log, the trace, the pump, threads, the GPU, sound and freed pages; not for an
  // App.
  std::unique_ptr<Host> services;
  DeviceFacts device;
  std::shared_ptr<const Mount> assets;  // Null leaves them to reprise_config::assets_dir.
  // For a window that knows its own size. If null, a SizedWindow serves.
  std::shared_ptr<rhi::Window> (*wrap_window)(void* native) = nullptr;
};

// Turns a reprise_config and a platform into a Host.
// Thread: as Host says, and otherwise any.
class EmbeddedHost final : public Host {
 public:
  EmbeddedHost(const reprise_config& config, Platform platform);

  std::shared_ptr<rhi::Window> window_for(std::shared_ptr<SizedWindow> sized) const;
  bool headless() const { return (config_.flags & REPRISE_CONFIG_HEADLESS) != 0; }
  const std::shared_ptr<const Mount>& assets() const { return assets_; }
  // Null with the host's own game.
  ViewerSetups* viewer_setups() const { return setups_.get(); }

  // A quit will move its bytes to the cache folder.
  void remember(const std::shared_ptr<BytesMount>& mount);
  // On the Event role.
  void move_bytes_to_disk();

  Log log() override { return log_; }
  TraceSink* trace() override { return platform_.services->trace(); }
  std::unique_ptr<EventPump> make_event_pump() override {
    return platform_.services->make_event_pump();
  }
  void thread_started(Role role, const ThreadSettings& settings) override {
    platform_.services->thread_started(role, settings);
  }
  void thread_ending() override { platform_.services->thread_ending(); }
  std::shared_ptr<rhi::Platform> gpu_platform() override {
    return platform_.services->gpu_platform();
  }
  std::shared_ptr<AudioPlatform> audio_platform() override {
    return headless() ? nullptr : platform_.services->audio_platform();
  }

  std::unique_ptr<App> make_app() override;
  Result<> load_settings(Settings& settings) override;
  Result<> mount(Files& files, const Settings& settings) override;
  void return_freed_pages() override;
  void state_changed(lifecycle::State state) override;
  void failed(const Error& error) override { report(0, error); }
  void message(const std::string& text) override;
  void map_progress(ViewId view, float fraction) override;
  void map_opened(ViewId view, const Result<>& result) override;
  void presented(const PresentedFrame& frame) override;

 private:
  void report(ViewId view, const Error& error) const;

  const reprise_config config_;  // Its strings are not ours to keep: see the copies.
  const Platform platform_;
  const std::string cache_dir_;
  const std::string data_dir_;
  const std::string arguments_;
  const Log log_;
  const std::shared_ptr<const Mount> assets_;
  const std::shared_ptr<ViewerSetups> setups_;

  std::mutex mutex_;
  std::string spill_dir_;  // The cache folder, as the last start settled it.
  std::vector<std::weak_ptr<BytesMount>> bytes_mounts_;
};

}  // namespace reprise::c_api
