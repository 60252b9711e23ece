#pragma once

#include "android/activity/activity.h"

namespace reprise::android {

// `Handle` is ANativeActivity or GameActivity, and its `instance` is an Activity.
template <class Handle>
Activity& activity_of(Handle* handle) {
  return *static_cast<Activity*>(handle->instance);
}

template <class Handle>
ActivityFields fields_of(const Handle& handle, jobject object) {
  return {.vm = handle.vm,
          .env = handle.env,
          .object = object,
          .assets = handle.assetManager,
          .internal_data_path = handle.internalDataPath,
          .external_data_path = handle.externalDataPath,
          .obb_path = handle.obbPath,
          .api_level = handle.sdkVersion};
}

// Gives the activity to the handle until onDestroy, with the callbacks that both kinds spell alike.
template <class Handle>
void install(Handle& handle, std::unique_ptr<Activity> activity) {
  using enum lifecycle::Event;
  handle.instance = activity.release();
  auto& on = *handle.callbacks;
  on.onStart = [](Handle* self) { activity_of(self).send(ActivityStarted); };
  on.onResume = [](Handle* self) { activity_of(self).resumed(); };
  on.onPause = [](Handle* self) { activity_of(self).paused(); };
  on.onStop = [](Handle* self) { activity_of(self).send(ActivityStopped); };
  on.onWindowFocusChanged = [](Handle* self, auto has) { activity_of(self).focus_changed(has); };
  on.onNativeWindowCreated = [](Handle* self, ANativeWindow* window) {
    activity_of(self).window_created(window);
  };
  on.onNativeWindowRedrawNeeded = [](Handle* self, ANativeWindow*) {
    activity_of(self).redraw_needed();
  };
  on.onNativeWindowDestroyed = [](Handle* self, ANativeWindow*) {
    activity_of(self).window_destroyed();
  };
  on.onDestroy = [](Handle* self) {
    const std::unique_ptr<Activity> owned(&activity_of(self));
    owned->destroyed();
    self->instance = nullptr;
    *self->callbacks = {};
  };
}

}  // namespace reprise::android
