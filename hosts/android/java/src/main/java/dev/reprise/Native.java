package dev.reprise;

import android.content.res.AssetManager;
import android.view.Surface;
import org.jspecify.annotations.Nullable;

/** The C API. An int result is a reprise_result, and a handle that is stale only fails. */
final class Native {
  static final int OK = 0;
  static final int MAIN_VIEW = 1;

  static {
    System.loadLibrary("reprise_jni");
  }

  private Native() {}

  /** Initialising this class loads the library. */
  static void load() {}

  /** Must follow the failed call at once, and on its thread. */
  static RepriseException failure(int result) {
    return new RepriseException(result, Utf8.decode(lastError()));
  }

  static void check(int result) {
    if (result != OK) throw failure(result);
  }

  private static native byte[] lastError();

  static native long findApp(byte[] libraryFile);

  static native int create(
      EngineEvents events,
      AssetManager assets,
      byte[] cacheDir,
      byte[] dataDir,
      byte[] arguments,
      long app,
      long[] engineAndPeer);

  static native int activate(long engine);

  static native int pause(long engine);

  static native int resume(long engine);

  static native int quit(long engine);

  static native int reenter(long engine);

  /** Frees the peer too, some time later. */
  static native int destroy(long engine);

  static native int sendMessage(long engine, byte[] text);

  static native int trimMemory(long engine, int level);

  static native void getMemory(long engine, long[] figures);

  /** Returns the view, or the error negated. */
  static native int addView(long engine);

  static native int removeView(long engine, int view);

  static native int setVisible(long engine, int view, boolean visible);

  static native int attach(
      long engine, int view, Surface surface, int width, int height, float density);

  static native int resize(long engine, int view, int width, int height);

  static native int detach(long engine, int view);

  static native int touch(long engine, int view, int phase, int id, float x, float y);

  static native int openFile(long engine, int view, byte[] path);

  static native int openAsset(long engine, int view, byte[] path);

  static native int openBytes(long engine, int view, byte[] bytes);

  static native int closeMap(long engine, int view);

  static native int capture(long engine, long peer, int view, int width, int height, int request);

  static native int pick(long engine, long peer, int view, float x, float y, int request);

  static native int setBackground(long engine, int view, int color);

  static native int setCamera(long engine, int view, float[] values);

  /** Fills in the first three of setCamera's values. */
  static native int getOrbit(long engine, int view, float[] values);

  static native int setLight(long engine, int view, int color, float[] values);

  static native int play(
      long engine, int view, byte[] name, int flags, float speed, float fade, float start);

  static native int stop(long engine, int view, float fade);

  static native int setMorph(long engine, int view, byte[] name, float weight);

  static native int setMaterial(
      long engine,
      int view,
      byte[] name,
      int fields,
      int baseColor,
      int emissive,
      float metallic,
      float roughness);

  static native void getModelInfo(long engine, int view, float[] boundsAndCameras);

  static native byte @Nullable [] getName(long engine, int view, int list, int index);
}
