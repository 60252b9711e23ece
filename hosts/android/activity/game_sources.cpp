#include "android/activity/game_sources.h"

#include <dirent.h>

#include <charconv>
#include <optional>

namespace reprise::android {
namespace {

// OBB files are named KIND.VERSION.PACKAGE.obb, and an update may leave an older one behind.
std::optional<std::string> newest_obb(const std::string& folder, std::string_view kind) {
  const auto close_folder = [](DIR* open) { closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> listing(opendir(folder.c_str()));
  if (!listing) return std::nullopt;
  std::optional<std::string> newest;
  std::uint64_t newest_version = 0;
  while (const dirent* entry = readdir(listing.get())) {
    const std::string_view name = entry->d_name;
    if (!name.starts_with(kind) || !name.ends_with(".obb")) continue;
    std::uint64_t version = 0;
    const auto [end, failure] =
        std::from_chars(name.data() + kind.size(), name.data() + name.size(), version);
    if (failure != std::errc{} || *end != '.' || version < newest_version) continue;
    newest = folder + '/' + std::string(name);
    newest_version = version;
  }
  return newest;
}

Result<> apply_sources(const Mount& assets, const std::string& internal_folder,
                       const DeviceFacts& device, std::string_view arguments, Settings& settings) {
  if (Result<> applied = apply_settings_in(assets, device, settings); !applied) return applied;

  // Internal storage, so that no other app, and no player of a release build, can write it.
  const Result<std::shared_ptr<File>> file = open_file(internal_folder + "/reprise-args.txt");
  if (file) {
    if (Result<> applied = apply_arguments_file(**file, settings); !applied) return applied;
  } else if (file.error().code != ErrorCode::NotFound) {
    return file.error();
  }
  return apply_arguments(arguments, settings);
}

// An app's working directory is the root, where it can write nothing.
void place_under(const std::string& base, std::string& folder) {
  if (folder.empty() || folder.starts_with('/')) return;
  folder = base.empty() ? "" : base + '/' + folder;
}

}  // namespace

Result<> mount_game_files(std::shared_ptr<const Mount> assets, const std::string& obb_folder,
                          Files& files) {
  if (Result<> mounted = files.mount(std::move(assets)); !mounted) return mounted;
  for (const std::string_view kind : {"main.", "patch."}) {
    const std::optional<std::string> path = newest_obb(obb_folder, kind);
    if (!path) continue;
    const Result<std::shared_ptr<File>> file = open_file(*path);
    if (!file) return file.error();
    const Result<std::shared_ptr<Mount>> archive = archive_mount(*file);
    if (!archive) return archive.error();
    if (Result<> mounted = files.mount(*archive); !mounted) return mounted;
  }
  return {};
}

Result<> load_game_settings(const Mount& assets, const Process& process, const DeviceFacts& device,
                            std::string_view arguments, Settings& settings) {
  if (settings.data_dir.empty()) settings.data_dir = "saves";
  if (settings.cache_dir.empty()) settings.cache_dir = "reprise";
  Result<> applied = apply_sources(assets, process.internal_data_path, device, arguments, settings);
  place_under(process.internal_data_path, settings.data_dir);
  place_under(process.cache_path, settings.cache_dir);
  return applied;
}

}  // namespace reprise::android
