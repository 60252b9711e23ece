#include "android/services/android_host.h"
#include "android/services/asset_mount.h"
#include "android/services/native_window.h"
#include "c_api/embedding.h"
#include "embedding/lua_packages.h"

namespace reprise::c_api {
namespace {

#ifdef REPRISE_C_API_ONLY
// So that toml++ and the locales that it needs are not linked.
constexpr ReadSettingsFile kReadSettingsFile = nullptr;
#else
constexpr ReadSettingsFile kReadSettingsFile = apply_settings_in;
#endif

class SilentServices final : public android::AndroidHost {
 public:
  std::shared_ptr<AudioPlatform> audio_platform() override { return nullptr; }
};

Platform android_platform(const reprise_config& config) {
  auto* assets = static_cast<AAssetManager*>(config.asset_manager);
  const bool headless = (config.flags & REPRISE_CONFIG_HEADLESS) != 0;
  return {
      .services =
          headless ? std::make_shared<SilentServices>() : std::make_shared<android::AndroidHost>(),
      .log = android::logcat(),
      .device = android::device_facts(),
      .assets = assets == nullptr ? nullptr : android::asset_mount(assets, nullptr),
      .wrap_window =
          [](void* native) { return android::wrap_window(static_cast<ANativeWindow*>(native)); },
      .make_package = lua_packages(),
      .read_settings_file = kReadSettingsFile};
}

}  // namespace
}  // namespace reprise::c_api

reprise_result reprise_create(const reprise_config* config, reprise_engine* engine) {
  return reprise::c_api::create(config, engine, reprise::c_api::android_platform);
}
