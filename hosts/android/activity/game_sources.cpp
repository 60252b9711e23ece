#include "android/activity/game_sources.h"

#include <charconv>
#include <functional>
#include <map>

#include "base/os/folder.h"

namespace reprise::android {
namespace {

// OBB files are named KIND.VERSION.PACKAGE.obb, and an update may leave an older one behind.
auto newest_first(const std::vector<std::string>& names, std::string_view kind) {
  std::multimap<std::uint64_t, std::string, std::greater<>> found;
  for (const std::string& name : names) {
    if (!name.starts_with(kind) || !name.ends_with(".obb")) continue;
    std::uint64_t version = 0;
    const auto [end, failure] =
        std::from_chars(name.data() + kind.size(), name.data() + name.size(), version);
    if (failure == std::errc{} && *end == '.') found.emplace(version, name);
  }
  return found;
}

Result<> mount_archive(const std::string& path, Files& files) {
  const Result<std::shared_ptr<File>> file = open_file(path);
  const Result<std::shared_ptr<Mount>> archive = file ? archive_mount(*file) : file.error();
  return archive ? files.mount(*archive) : archive.error();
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

Result<std::vector<SkippedFile>> mount_game_files(std::shared_ptr<const Mount> assets,
                                                  const std::string& obb_folder, Files& files) {
  if (Result<> mounted = files.mount(std::move(assets)); !mounted) return mounted.error();
  std::vector<SkippedFile> skipped;
  const Result<std::vector<std::string>> names = os::list_folder(obb_folder);
  if (!names) {
    if (names.error().code != ErrorCode::NotFound) skipped.push_back({obb_folder, names.error()});
    return skipped;
  }
  for (const std::string_view kind : {"main.", "patch."}) {
    for (const auto& [version, name] : newest_first(*names, kind)) {
      std::string path = obb_folder + '/';
      const Result<> mounted = mount_archive(path += name, files);
      if (mounted) break;
      skipped.push_back({std::move(path), mounted.error()});
    }
  }
  return skipped;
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
