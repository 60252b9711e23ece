#include "simulator/ndk/assets.h"

#include <android/asset_manager_jni.h>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <vector>

#include "simulator/extension.h"
#include "simulator/link/files.h"
#include "simulator/standalone.h"

using namespace reprise::sim;

struct AAssetManager {
  std::string folder;
};

struct AAsset {
  std::string path;
  MappedFile file;
  off64_t position = 0;
};

struct AAssetDir {
  std::vector<std::string> names;
  std::size_t next = 0;
};

namespace {

// An APK is searched by exact name, so "./a", "a//b" and "../a" name nothing.
std::string path_of(const AAssetManager& manager, std::string_view name) {
  if (name.ends_with('/')) name.remove_suffix(1);
  const std::string framed = "/" + std::string(name) + "/";
  for (const char* part : {"/./", "/../", "//"}) {
    if (!name.empty() && framed.find(part) != std::string::npos) return "";
  }
  return manager.folder.empty() ? "" : manager.folder + "/" + std::string(name);
}

}  // namespace

AAssetManager* reprise::sim::make_asset_manager(const std::string& folder) {
  return new AAssetManager{folder};
}

AAssetManager* reprise::sim::app_asset_manager() {
  static AAssetManager* const manager = make_asset_manager(flag_value("--assets"));
  return manager;
}

extern "C" {

AAssetManager* AAssetManager_fromJava(JNIEnv*, jobject) { return app_asset_manager(); }

AAsset* AAssetManager_open(AAssetManager* manager, const char* name, int /*mode*/) {
  const std::string path = path_of(*manager, name);
  auto file = MappedFile::open(path);
  return file ? new AAsset{path, std::move(*file)} : nullptr;
}

// As on Android it never fails, and lists files but no folders.
AAssetDir* AAssetManager_openDir(AAssetManager* manager, const char* name) {
  auto* listing = new AAssetDir;
  DIR* folder = opendir(path_of(*manager, name).c_str());
  if (folder == nullptr) return listing;
  while (const dirent* entry = readdir(folder)) {
    struct stat status{};
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode)) {
      listing->names.emplace_back(entry->d_name);
    }
  }
  closedir(folder);
  std::sort(listing->names.begin(), listing->names.end());
  return listing;
}

const char* AAssetDir_getNextFileName(AAssetDir* listing) {
  return listing->next < listing->names.size() ? listing->names[listing->next++].c_str() : nullptr;
}

void AAssetDir_rewind(AAssetDir* listing) { listing->next = 0; }
void AAssetDir_close(AAssetDir* listing) { delete listing; }

int AAsset_read(AAsset* asset, void* buffer, size_t size) {
  const std::size_t copied = asset->file.bytes().copy(
      static_cast<char*>(buffer), std::min<std::size_t>(size, INT_MAX), asset->position);
  asset->position += static_cast<off64_t>(copied);
  return static_cast<int>(copied);
}

off64_t AAsset_seek64(AAsset* asset, off64_t offset, int whence) {
  const off64_t length = AAsset_getLength64(asset);
  off64_t origin = 0;
  if (whence == SEEK_CUR) origin = asset->position;
  if (whence == SEEK_END) origin = length;
  if (offset < -origin || offset > length - origin) return -1;
  return asset->position = origin + offset;
}

off64_t AAsset_getLength64(AAsset* asset) { return std::ssize(asset->file.bytes()); }
off64_t AAsset_getRemainingLength64(AAsset* asset) {
  return AAsset_getLength64(asset) - asset->position;
}

int AAsset_openFileDescriptor64(AAsset* asset, off64_t* start, off64_t* length) {
  *start = 0;
  *length = AAsset_getLength64(asset);
  return open(asset->path.c_str(), O_RDONLY | O_CLOEXEC);
}

off_t AAsset_seek(AAsset* asset, off_t offset, int whence) {
  return AAsset_seek64(asset, offset, whence);
}
off_t AAsset_getLength(AAsset* asset) { return AAsset_getLength64(asset); }
off_t AAsset_getRemainingLength(AAsset* asset) { return AAsset_getRemainingLength64(asset); }
int AAsset_openFileDescriptor(AAsset* asset, off_t* start, off_t* length) {
  off64_t wide_start = 0;
  off64_t wide_length = 0;
  const int descriptor = AAsset_openFileDescriptor64(asset, &wide_start, &wide_length);
  *start = static_cast<off_t>(wide_start);
  *length = static_cast<off_t>(wide_length);
  return descriptor;
}

const void* AAsset_getBuffer(AAsset* asset) { return asset->file.bytes().data(); }
int AAsset_isAllocated(AAsset*) { return 0; }
void AAsset_close(AAsset* asset) { delete asset; }

}  // extern "C"
