package dev.reprise;

import dev.reprise.RepriseException.Code;
import org.jspecify.annotations.Nullable;

/**
 * One of an engine's views, from when it is added until it is removed. Its listener hears only of
 * the model that was asked for last, and its failures go there too. Main thread.
 */
final class NativeView {
  final RepriseEngine engine;
  final int id;
  final RepriseView.Listener listener;
  private final Runnable onEngineClosing;
  private int loadsUnanswered;
  private boolean wantsModel;

  NativeView(
      RepriseEngine engine, int id, RepriseView.Listener listener, Runnable onEngineClosing) {
    this.engine = engine;
    this.id = id;
    this.listener = listener;
    this.onEngineClosing = onEngineClosing;
    engine.views.put(id, this);
  }

  /** Returns whether the call succeeded. */
  boolean call(ViewCall call) {
    int result = call.on(engine.handle, id);
    if (result == Native.OK) return true;
    RepriseException error = Native.failure(result);
    EngineEvents.MAIN.post(() -> listener.onError(error));
    return false;
  }

  void open(@Nullable ViewCall model) {
    if (model == null) call(Native::closeMap);
    wantsModel = model != null && call(model);
    if (wantsModel) loadsUnanswered++;
  }

  /** Waits for the release of its surface, if it has one. */
  void remove() {
    engine.views.remove(id);
    if (id == Native.MAIN_VIEW) {
      Native.detach(engine.handle, id);
    } else {
      Native.removeView(engine.handle, id);
    }
  }

  void onEngineClosing() {
    onEngineClosing.run();
  }

  void onProgress(float fraction) {
    if (isAbout(1)) listener.onProgress(fraction);
  }

  // A model that is loaded again on reenter is answered again, without having been asked for.
  void onOpened(@Nullable RepriseException error) {
    boolean current = isAbout(1);
    loadsUnanswered = Math.max(loadsUnanswered - 1, 0);
    if (!current) return;
    if (error == null) {
      listener.onLoaded(new ModelInfo(engine.handle, id));
    } else if (error.getCode() != Code.CANCELLED) {
      wantsModel = false; // The frames that follow show the old model, or none.
      listener.onError(error);
    }
  }

  void onReady() {
    if (isAbout(0)) listener.onReady();
  }

  // A game of the app's own opens maps by itself.
  private boolean isAbout(int loads) {
    return loadsUnanswered <= loads && (wantsModel || !engine.runsViewer);
  }
}
