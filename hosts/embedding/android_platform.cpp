#include "android/services/android_host.h"
#include "android/services/asset_mount.h"
#include "android/services/native_window.h"
#include "engine/c_api/call.h"

namespace reprise::c_api {
namespace {

class AndroidServices final : public android::AndroidHost {
 public:
  std::unique_ptr<App> make_app() override { return nullptr; }
};

Platform android_platform(const reprise_config& config) {
  auto* assets = static_cast<AAssetManager*>(config.asset_manager);
  return {.services = std::make_unique<AndroidServices>(),
          .device = android::device_facts(),
          .assets = assets == nullptr ? nullptr : android::asset_mount(assets, nullptr),
          .wrap_window = [](void* native) {
            return android::wrap_window(static_cast<ANativeWindow*>(native));
          }};
}

}  // namespace
}  // namespace reprise::c_api

reprise_result reprise_create(const reprise_config* config, reprise_engine* engine) {
  return reprise::c_api::create(config, engine, reprise::c_api::android_platform);
}
