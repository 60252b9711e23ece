package dev.reprise.test;

import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.graphics.SurfaceTexture;
import android.os.Build;
import android.view.Surface;
import java.util.Map;
import java.util.WeakHashMap;

/** The simulator's NDK; see native/java_test_support.cpp. */
final class Ndk {
  static final String ASSETS = System.getProperty("reprise.assets");
  static final Map<SurfaceTexture, Long> WINDOWS = new WeakHashMap<>();

  static {
    System.loadLibrary("java_test_support");
    start(Build.VERSION.SDK_INT, ASSETS, System.getProperty("java.io.tmpdir"));
  }

  private Ndk() {}

  static long windowOf(Surface surface) {
    return WINDOWS.get(shadowOf(surface).getSurfaceTexture());
  }

  private static native void start(int apiLevel, String assets, String data);

  /** On a phone, Java's main looper and the native one are the same. */
  static native void pollLooper();

  static native String takeAudioCalls();

  static native String violations();

  /** While it is held, the thread that presents a frame sticks there. */
  static native void holdGpu(boolean held);

  static native boolean gpuIsStuck();

  static native long makeWindow(int width, int height);

  static native void resizeWindow(long window, int width, int height);

  static native void destroyWindow(long window);

  static native int referenceCount(long window);

  static native int frameCount(long window);

  static native int[] lastFrame(long window);

  static native long createActivity(Activity activity, int apiLevel);

  static native void tellActivity(long activity, String event, long value);
}
