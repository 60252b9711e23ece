package dev.reprise;

import android.os.Handler;
import android.os.Looper;
import dev.reprise.RepriseException.Code;
import java.util.function.Consumer;

/**
 * Takes an engine's callbacks from its event thread to the main thread, which owns the rest. Native
 * code makes the calls that start with "on".
 */
final class EngineEvents {
  static final class Struct extends CStruct<Struct> {
    static final int PROGRESS = 1;
    static final int OPENED = 2;
    static final int FRAME = 3;
    static final int READY = 4;
    static final int ANIMATION_ENDED = 6;
    static final int ANIMATION_LOOPED = 7;
    static final int SOUND_ENDED = 8;
    static final int ANCHOR = 9;
    static final int REFUSED = 10;
    static final int PACKAGE_ENDED = 12;
    static final int PACKAGE_SOUNDING = 13;
    static final int PACKAGE_SILENT = 14;

    int type;
    long request;
    int view;
    int result;
    float fraction;
    int visible;
    String message = "";
    float x;
    float y;
    int line;
    String file = "";
    String traceback = "";
  }

  static final Handler MAIN = new Handler(Looper.getMainLooper());
  private static final RepriseEngine.State[] STATES = RepriseEngine.State.values();

  private final RepriseEngine engine;

  EngineEvents(RepriseEngine engine) {
    this.engine = engine;
  }

  static RepriseException outOfMemory() {
    return new RepriseException(Code.FULL, "the Java heap has no room for what the engine sent");
  }

  void onState(int state) {
    MAIN.post(() -> engine.onState(STATES[state]));
  }

  void onMessage(String message) {
    engine.inbox.post(message);
  }

  void onPackageMessage(int viewId, String message) {
    engine.inbox.post(
        message,
        text -> {
          NativeView view = engine.views.get(viewId);
          if (view != null) view.owner.listener().onMessage(text);
        });
  }

  void onEvent(Struct event) {
    tellView(event.view, view -> view.onEvent(event));
  }

  void onError(int viewId, int result, String message) {
    RepriseException error = new RepriseException(result, message);
    if (viewId == 0) {
      MAIN.post(() -> engine.onError(error));
    } else {
      tellView(viewId, view -> view.owner.listener().onError(error));
    }
  }

  void onOutOfMemory() {
    MAIN.post(() -> engine.onError(outOfMemory()));
  }

  private void tellView(int id, Consumer<NativeView> news) {
    MAIN.post(
        () -> {
          NativeView view = engine.views.get(id);
          if (view != null) news.accept(view);
        });
  }
}
