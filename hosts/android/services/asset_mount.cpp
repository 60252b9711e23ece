#include "android/services/asset_mount.h"

#include <android/asset_manager.h>

#include "files/mount_path.h"
#include "files/system_file.h"

namespace reprise::android {
namespace {

class AssetMount final : public Mount {
 public:
  AssetMount(AAssetManager* assets, std::shared_ptr<const void> owner)
      : assets_(assets), owner_(std::move(owner)) {}

  // An AAsset serves one thread and has one position, so none is ever read through.
  Result<std::shared_ptr<File>> open(std::string_view path) const override {
    const Result<std::string> normal = normalize_mount_path(path);
    if (!normal) return normal.error();
    std::string name = "assets/" + *normal;
    AAsset* opened = AAssetManager_open(assets_, normal->c_str(), AASSET_MODE_BUFFER);
    if (opened == nullptr) return Error{ErrorCode::NotFound, name + ": no such asset"};
    std::shared_ptr<AAsset> asset(opened, [owner = owner_](AAsset* open) { AAsset_close(open); });

    off64_t start = 0;
    off64_t size = 0;
    if (os::Handle apk{AAsset_openFileDescriptor64(opened, &start, &size)}) {
      return handle_file(std::move(name), std::move(apk), start, size);
    }
    // It is compressed, and Android unpacks it into memory that the asset owns.
    const auto length = static_cast<std::size_t>(AAsset_getLength64(opened));
    if (length == 0) return memory_file(std::move(name), {});
    const auto* bytes = static_cast<const std::byte*>(AAsset_getBuffer(opened));
    if (bytes == nullptr) return Error{ErrorCode::Io, name + ": cannot be unpacked"};
    return memory_file(std::move(name), Bytes({bytes, length}, std::move(asset)));
  }

  // An update of the APK ends the process.
  std::string stamp(std::string_view /*path*/) const override { return {}; }

 private:
  AAssetManager* assets_;
  std::shared_ptr<const void> owner_;
};

}  // namespace

std::shared_ptr<Mount> asset_mount(AAssetManager* assets, std::shared_ptr<const void> owner) {
  return std::make_shared<AssetMount>(assets, std::move(owner));
}

}  // namespace reprise::android
