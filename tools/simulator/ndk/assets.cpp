#include "simulator/ndk/assets.h"

#include <android/asset_manager_jni.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/memfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <climits>
#include <sstream>
#include <vector>

#include "simulator/extension.h"
#include "simulator/link/files.h"
#include "simulator/standalone.h"

using namespace reprise::sim;

struct AAssetManager {
  std::string folder;
  bool is_apk = false;  // Otherwise every file is served as it lies there.
};

struct AAsset {
  std::string path;
  MappedFile file;
  bool in_apk = false;
  bool compressed = false;
  off64_t position = 0;
  std::string unpacked;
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

// The build tools compress every asset but those with these endings.
bool is_compressed(std::string name) {
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  std::istringstream endings(
      ".jpg,.jpeg,.png,.gif,.webp,.wav,.mp2,.mp3,.ogg,.aac,.mpg,.mpeg,.mid,.midi,.smf,.jet,.rtttl,"
      ".imy,.xmf,.mp4,.m4a,.m4v,.3gp,.3gpp,.3g2,.3gpp2,.amr,.awb,.wma,.wmv,.webm,.mkv," +
      flag_value("--no-compress"));
  for (std::string ending; std::getline(endings >> std::ws, ending, ',');) {
    if (!ending.empty() && name.ends_with(ending)) return false;
  }
  return true;
}

// zipalign puts a stored entry at a multiple of 4, not of a page.
constexpr off64_t offset_in_apk = 4100;

// A file in which other bytes lie before and after the asset's, as they do in an APK.
int open_surrounded(const AAsset& asset) {
  // Bionic has no function for this before API 30.
  const int file = static_cast<int>(syscall(SYS_memfd_create, "base.apk", MFD_CLOEXEC));
  const std::string other(offset_in_apk, '\xdd');
  for (std::string_view rest :
       {std::string_view(other), asset.file.bytes(), std::string_view(other)}) {
    while (!rest.empty()) {
      const ssize_t written = write(file, rest.data(), rest.size());
      if (written <= 0) {
        close(file);
        return -1;
      }
      rest.remove_prefix(written);
    }
  }
  lseek(file, 0, SEEK_SET);
  return file;
}

}  // namespace

AAssetManager* reprise::sim::make_asset_manager(const std::string& folder) {
  return new AAssetManager{folder};
}

AAssetManager* reprise::sim::app_asset_manager() {
  static AAssetManager* const manager = new AAssetManager{flag_value("--assets"), true};
  return manager;
}

extern "C" {

AAssetManager* AAssetManager_fromJava(JNIEnv*, jobject) { return app_asset_manager(); }

AAsset* AAssetManager_open(AAssetManager* manager, const char* name, int /*mode*/) {
  const std::string path = path_of(*manager, name);
  auto file = MappedFile::open(path);
  if (!file) return nullptr;
  const bool compressed = manager->is_apk && !file->bytes().empty() && is_compressed(name);
  return new AAsset{path, std::move(*file), manager->is_apk, compressed};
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
  if (asset->compressed) return -1;
  *start = asset->in_apk ? offset_in_apk : 0;
  *length = AAsset_getLength64(asset);
  return asset->in_apk ? open_surrounded(*asset) : open(asset->path.c_str(), O_RDONLY | O_CLOEXEC);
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

const void* AAsset_getBuffer(AAsset* asset) {
  if (!asset->compressed) return asset->file.bytes().data();
  if (asset->unpacked.empty()) asset->unpacked = asset->file.bytes();
  return asset->unpacked.data();
}

int AAsset_isAllocated(AAsset* asset) { return asset->unpacked.empty() ? 0 : 1; }
void AAsset_close(AAsset* asset) { delete asset; }

}  // extern "C"
