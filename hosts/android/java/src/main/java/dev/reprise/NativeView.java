package dev.reprise;

import dev.reprise.RepriseException.Code;
import org.jspecify.annotations.Nullable;

/**
 * One of an engine's views, or a model in one, from when it is added until it is removed. Its
 * owner's listener hears only of the model that was asked for last, and of calls that fail. Main
 * thread.
 */
final class NativeView {
  interface Owner {
    RepriseView.Listener listener();

    /** The surface is no longer blank, whatever it shows. */
    default void onFrame() {}

    /** It shows all that was asked for last. */
    default void onWholeFrame() {}

    /** Of the model that was asked for last, and each refusal; before the listener hears. */
    default void onModelEvent(EngineEvents.Struct event) {}

    default void onSoundEnded(long request) {}

    /** Before the listener hears that it has loaded. */
    default void onShown(ModelInfo model) {}

    default void onPackageSound(boolean sounding) {}

    /** It must remove the view. */
    void onEngineClosing();
  }

  final RepriseEngine engine;
  final int id;
  final Owner owner;
  private long request; // For the model that was asked for last, or zero.

  NativeView(RepriseEngine engine, int id, Owner owner) {
    this.engine = engine;
    this.id = id;
    this.owner = owner;
    engine.views.put(id, this);
  }

  /** Returns whether the call succeeded. */
  boolean call(ViewCall call) {
    try {
      call.on(engine.handle, id);
      return true;
    } catch (RepriseException error) {
      report(error);
      return false;
    }
  }

  void report(RepriseException error) {
    EngineEvents.MAIN.post(() -> owner.listener().onError(error));
  }

  void open(@Nullable ModelSource model) {
    request = 0;
    call(
        model == null
            ? Native::reprise_close_map
            : (to, view) -> request = Native.reprise_open(to, view, model.struct()));
  }

  /** Another is about to be asked for. */
  void forgetRequest() {
    request = 0;
  }

  /** Whether the engine took the last request for a model. */
  boolean hasRequest() {
    return request != 0;
  }

  /** Its surface must have been detached. The main view stays in the engine, for the next owner. */
  void remove() {
    remove(Native::reprise_remove_view);
  }

  void remove(ViewCall removal) {
    engine.views.remove(id);
    if (id != Native.MAIN_VIEW) call(removal);
  }

  void onEvent(EngineEvents.Struct event) {
    if (event.type == EngineEvents.Struct.FRAME) owner.onFrame();
    if (event.type == EngineEvents.Struct.SOUND_ENDED) owner.onSoundEnded(event.request);
    if (event.type == EngineEvents.Struct.PACKAGE_SOUNDING) owner.onPackageSound(true);
    if (event.type == EngineEvents.Struct.PACKAGE_SILENT) owner.onPackageSound(false);
    if (event.type == EngineEvents.Struct.PACKAGE_ENDED) {
      owner.listener().onPackageEnd(event.result == Code.OK ? null : new ScriptError(event));
    }
    // A game of the app's own opens models by itself.
    boolean isLatest = !engine.runsViewer || event.request == request;
    boolean isReady = event.type == EngineEvents.Struct.READY && event.result == Code.OK;
    if (isReady && (isLatest || request == 0)) owner.onWholeFrame();
    if (isLatest || event.type == EngineEvents.Struct.REFUSED) owner.onModelEvent(event);
    if (!isLatest) return;
    switch (event.type) {
      case EngineEvents.Struct.PROGRESS:
        owner.listener().onProgress(event.fraction);
        break;
      case EngineEvents.Struct.OPENED:
        onOpened(event);
        break;
      case EngineEvents.Struct.ANIMATION_ENDED:
        owner.listener().onAnimationEnd(event.message);
        break;
      case EngineEvents.Struct.ANIMATION_LOOPED:
        owner.listener().onAnimationLoop(event.message);
        break;
      default:
        break;
    }
  }

  private void onOpened(EngineEvents.Struct event) {
    if (event.result == Code.CANCELLED.result) return; // By a quit; a reenter answers it again.
    ModelInfo model;
    try {
      if (event.result != Code.OK) throw new RepriseException(event.result, event.message);
      model = new ModelInfo(this);
    } catch (RepriseException error) {
      owner.listener().onError(error);
      return;
    }
    owner.onShown(model);
    owner.listener().onLoaded(model);
  }
}
