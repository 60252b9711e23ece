package dev.reprise.test;

import android.app.NativeActivity;
import android.content.res.AssetManager;
import android.os.MessageQueue;
import android.view.Surface;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadows.ShadowActivity;

/** The native half of the genuine NativeActivity: it calls the game's callbacks. */
@Implements(NativeActivity.class)
public class ShadowNativeActivity extends ShadowActivity {
  @RealObject private NativeActivity activity;

  @Implementation
  protected long loadNativeCode(
      String path,
      String function,
      MessageQueue queue,
      String internalData,
      String obb,
      String externalData,
      int apiLevel,
      AssetManager assets,
      byte[] savedState,
      ClassLoader loader,
      String libraryPath) {
    return Ndk.createActivity(activity, apiLevel);
  }

  @Implementation
  protected void unloadNativeCode(long handle) {
    Ndk.tellActivity(handle, "destroy", 0);
  }

  @Implementation
  protected void onStartNative(long handle) {
    Ndk.tellActivity(handle, "start", 0);
  }

  @Implementation
  protected void onResumeNative(long handle) {
    Ndk.tellActivity(handle, "resume", 0);
  }

  @Implementation
  protected byte[] onSaveInstanceStateNative(long handle) {
    Ndk.tellActivity(handle, "save", 0);
    return null;
  }

  @Implementation
  protected void onPauseNative(long handle) {
    Ndk.tellActivity(handle, "pause", 0);
  }

  @Implementation
  protected void onStopNative(long handle) {
    Ndk.tellActivity(handle, "stop", 0);
  }

  @Implementation
  protected void onConfigurationChangedNative(long handle) {
    Ndk.tellActivity(handle, "configuration", 0);
  }

  @Implementation
  protected void onWindowFocusChangedNative(long handle, boolean focused) {
    Ndk.tellActivity(handle, "focus", focused ? 1 : 0);
  }

  @Implementation
  protected void onSurfaceCreatedNative(long handle, Surface surface) {
    if (surface != null && Screen.owns(surface)) {
      Ndk.tellActivity(handle, "window", Ndk.windowOf(surface));
    }
  }

  @Implementation
  protected void onSurfaceDestroyedNative(long handle) {
    Ndk.tellActivity(handle, "no window", 0);
  }
}
