package dev.reprise;

import android.content.res.AssetManager;
import android.view.Surface;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * The C API's calls for engines and surfaces. Those for what a view shows are beside their callers.
 *
 * <p>To use another function of reprise.h, declare it under its own name: an int or a long for each
 * integer, a String for text, and a {@link CStruct} for a struct. What the function writes through
 * its last parameter is the result, and a failure is thrown as a {@link RepriseException}. The
 * names with no prefix are those of jni/natives.cpp.
 */
final class Native {
  static final int MAIN_VIEW = 1;

  static {
    System.loadLibrary("reprise_jni");
    bindMethodsOf(Native.class);
    bindMethodsOf(RepriseView.class);
    bindMethodsOf(RepriseModel.class);
    bindMethodsOf(ModelContent.class);
    bindMethodsOf(PlayStatus.class);
    bindMethodsOf(ViewSound.class);
  }

  private Native() {}

  /** Initialising this class loads the library. */
  static void load() {}

  private static void bindMethodsOf(Class<?> owner) {
    for (Method method : owner.getDeclaredMethods()) {
      String name = method.getName();
      if (Modifier.isNative(method.getModifiers()) && !name.equals("bind_method")) {
        bind_method(owner, name);
      }
    }
  }

  private static native void bind_method(Class<?> owner, String name);

  static native long find_app(String libraryFile);

  static native long create_engine(
      EngineEvents events,
      AssetManager assets,
      String cacheDir,
      String dataDir,
      String arguments,
      long app);

  static native void reprise_activate(long engine);

  static native void reprise_pause(long engine);

  static native void reprise_resume(long engine);

  static native void reprise_quit(long engine);

  static native void reprise_reenter(long engine);

  static native void reprise_destroy_async(long engine);

  static native void send_message(long engine, String text);

  static native void send_to_package(long engine, int view, String text);

  static native void reprise_refuse_messages(long engine, int refuse);

  static native void reprise_trim_memory(long engine, int level);

  static native void reprise_set_audio_focus(long engine, int focus);

  static native MemoryFigures.Struct reprise_get_memory(long engine);

  static native int reprise_add_view(long engine);

  static native void reprise_remove_view(long engine, int view);

  static native void reprise_set_visible(long engine, int view, int visible);

  static native void attach_surface(
      long engine, int view, Surface surface, int width, int height, float density);

  static native void reprise_resize(long engine, int view, int width, int height);

  static native void reprise_redraw(long engine, int view);

  static native void reprise_detach(long engine, int view);

  /** Runs {@code released} on the engine's event thread. */
  static native void detach_async(long engine, int view, Runnable released);

  static native void reprise_send_touch(long engine, int view, int phase, int id, float x, float y);

  static native long reprise_open(long engine, int view, ModelSource.Struct source);

  static native void reprise_close_map(long engine, int view);

  static native ModelInfo.Struct reprise_get_model_info(long engine, int view);

  static native float reprise_get_duration(long engine, int view, int index);

  static native String get_name(long engine, int view, int list, int index);

  static native void capture(long engine, int view, int width, int height, Reply<?> reply);

  static native void pick(long engine, int view, float x, float y, Reply<?> reply);
}
