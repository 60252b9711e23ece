// What the simulator's phone cannot show, on an NDK made up here: a damaged asset, who holds the
// asset manager, and a window that starts as RGB 565.

#include <android/asset_manager.h>
#include <android/native_window.h>
#include <fcntl.h>
#include <gtest/gtest.h>

#include <map>

#include "android/services/asset_mount.h"
#include "android/services/native_window.h"
#include "support/expect_result.h"
#include "support/paths.h"

struct AAsset {
  std::string text;
  off64_t start = -1;  // In the APK, unless it is compressed.
  bool damaged = false;
  AAssetManager* manager = nullptr;
};

struct AAssetManager {
  std::string apk;
  std::map<std::string, AAsset> assets;
  int open_assets = 0;
};

struct ANativeWindow {
  int width = 320;
  int height = 200;
  int format = WINDOW_FORMAT_RGB_565;
  int references = 1;
};

extern "C" {

AAsset* AAssetManager_open(AAssetManager* manager, const char* name, int /*mode*/) {
  const auto found = manager->assets.find(name);
  if (found == manager->assets.end()) return nullptr;
  ++manager->open_assets;
  auto* asset = new AAsset(found->second);
  asset->manager = manager;
  return asset;
}

void AAsset_close(AAsset* asset) {
  --asset->manager->open_assets;
  delete asset;
}

off64_t AAsset_getLength64(AAsset* asset) { return std::ssize(asset->text); }
const void* AAsset_getBuffer(AAsset* asset) {
  return asset->damaged ? nullptr : asset->text.data();
}

int AAsset_openFileDescriptor64(AAsset* asset, off64_t* start, off64_t* length) {
  if (asset->start < 0) return -1;
  *start = asset->start;
  *length = AAsset_getLength64(asset);
  return open(asset->manager->apk.c_str(), O_RDONLY | O_CLOEXEC);
}

void ANativeWindow_acquire(ANativeWindow* window) { ++window->references; }
void ANativeWindow_release(ANativeWindow* window) { --window->references; }
int32_t ANativeWindow_getWidth(ANativeWindow* window) { return window->width; }
int32_t ANativeWindow_getHeight(ANativeWindow* window) { return window->height; }

int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height,
                                         int32_t format) {
  EXPECT_EQ(width + height, 0) << "a fixed size would not follow a rotation";
  window->format = format;
  return 0;
}

}  // extern "C"

namespace reprise::test {
namespace {

std::string read_from(const File& file, std::uint64_t offset) {
  std::string text(100, '\0');
  text.resize(*file.read(offset, std::as_writable_bytes(std::span(text))));
  return text;
}

TEST(AssetMountTest, StoredAndCompressedAssetsReadSeekAndMapAlike) {
  const TempDir folder;
  AAssetManager manager{.apk = folder.write("base.apk", std::string(5001, '<') + "level one>>>>"),
                        .assets = {{"maps/stored", {"level one", 5001}},
                                   {"maps/compressed", {"level one"}},
                                   {"empty", {}},
                                   {"damaged", {.text = "level one", .damaged = true}}}};
  const std::shared_ptr<Mount> mount = android::asset_mount(&manager, nullptr);
  for (const char* path : {"maps/stored", "./maps//compressed"}) {
    const Result<std::shared_ptr<File>> file = mount->open(path);
    ASSERT_TRUE(succeeded(file));
    EXPECT_EQ((*file)->map()->text(), "level one") << path;
    EXPECT_EQ(read_from(**file, 6), "one") << path;
    EXPECT_EQ(read_from(**file, 10), "") << path;
  }
  EXPECT_EQ((*mount->open("empty"))->size(), 0U);
  EXPECT_TRUE(failed_with(mount->open("damaged"), ErrorCode::Io, "assets/damaged"));
  EXPECT_TRUE(failed_with(mount->open("maps"), ErrorCode::NotFound, "assets/maps"));
  EXPECT_TRUE(failed_with(mount->open("../classes.dex"), ErrorCode::Denied, "leaves its mount"));
  EXPECT_EQ(manager.open_assets, 0);
}

TEST(AssetMountTest, JavasAssetManagerIsHeldUntilTheLastMappedByteIsDropped) {
  AAssetManager manager{.assets = {{"compressed", {"level one"}}}};
  auto java_reference = std::make_shared<int>();
  const std::weak_ptr<int> watched = java_reference;
  std::shared_ptr<Mount> mount = android::asset_mount(&manager, std::move(java_reference));
  EXPECT_FALSE(watched.expired());

  Bytes bytes = *(*mount->open("compressed"))->map();
  mount.reset();
  EXPECT_FALSE(watched.expired());
  EXPECT_EQ(bytes.text(), "level one");
  bytes = {};
  EXPECT_TRUE(watched.expired());
  EXPECT_EQ(manager.open_assets, 0);
}

TEST(NativeWindowTest, IsMadeRgba8888IsHeldAndHasNoSizeOnceAbandoned) {
  ANativeWindow native;
  std::shared_ptr<rhi::Window> window = android::wrap_window(&native);
  EXPECT_EQ(native.format, WINDOW_FORMAT_RGBA_8888);
  EXPECT_EQ(native.references, 2);
  EXPECT_EQ(window->size(), (Size{320, 200}));
  native.width = native.height = -ENODEV;
  EXPECT_EQ(window->size(), Size{});
  window.reset();
  EXPECT_EQ(native.references, 1);
}

}  // namespace
}  // namespace reprise::test
