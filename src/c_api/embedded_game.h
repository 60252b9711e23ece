#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "files/bytes_mount.h"
#include "host/game_source.h"
#include "reprise/reprise.h"
#include "settings/settings_reader.h"
#include "viewer/running_package.h"

namespace reprise::c_api {

using ReadSettingsFile = decltype(&apply_settings_in);

// The game that a reprise_config names: the host's own, or else the viewer.
// Thread: as GameSource says, and otherwise any.
class EmbeddedGame final : public GameSource {
 public:
  EmbeddedGame(const reprise_config& config, std::shared_ptr<const Mount> assets,
               DeviceFacts device, ReadSettingsFile read_settings_file, Log log,
               PackageFactory make_package);

  bool is_viewer() const { return create_app_ == nullptr; }
  // A quit will move its bytes to the cache folder.
  void remember(const std::shared_ptr<BytesMount>& mount);

  AppInstance make_app() override;
  Result<> load_settings(Settings& settings) override;
  Result<> mount(Files& files, const Settings& settings) override;
  void session_ended() override;

 private:
  reprise_app* (*const create_app_)(void*);
  void* const user_;
  const std::string cache_dir_;
  const std::string data_dir_;
  const std::string arguments_;
  const std::shared_ptr<const Mount> assets_;
  const DeviceFacts device_;
  const ReadSettingsFile read_settings_file_;
  const Log log_;
  const PackageFactory make_package_;

  std::mutex mutex_;
  std::string spill_dir_;  // The cache folder, as the last start settled it.
  std::vector<std::weak_ptr<BytesMount>> bytes_mounts_;
};

}  // namespace reprise::c_api
