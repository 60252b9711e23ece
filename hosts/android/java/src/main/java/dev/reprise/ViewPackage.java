package dev.reprise;

import dev.reprise.RepriseException.Code;
import java.util.ArrayDeque;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a view keeps for a Lua package. The package's saved state stays in the engine, under a key
 * by which the next native view, or a recreated View, finds it. Main thread.
 */
final class ViewPackage {
  private final ArrayDeque<String> unsent = new ArrayDeque<>();
  private int unsentWeight;
  private @Nullable String stateKey;
  private @Nullable ModelSource nameless; // The bytes that the key was last used for.
  private @Nullable NativeView bound;
  private boolean running;
  private boolean sounding;
  private boolean visible;

  void bind(NativeView view) {
    bound = view;
  }

  void unbind() {
    running = false;
    setSounding(false);
    bound = null;
  }

  boolean isRunning() {
    return running;
  }

  @Nullable String stateKey() {
    return stateKey;
  }

  void restoreStateKey(@Nullable String key) {
    if (key != null) stateKey = key;
  }

  /** Bytes with no id could be any package, so they start afresh. */
  ModelSource withStateKey(ModelSource source) {
    return () -> {
      ModelSource.Struct struct = source.struct().copy();
      boolean isNameless = struct.path == null && struct.package_id == null;
      if (stateKey == null || (isNameless && source != nameless)) {
        stateKey = UUID.randomUUID().toString();
      }
      nameless = isNameless ? source : null;
      struct.state_key = stateKey;
      return struct;
    };
  }

  void onAsked() {
    unsent.clear();
    unsentWeight = 0;
  }

  void onCleared() {
    stateKey = null;
    nameless = null;
    running = false;
  }

  void send(String message) {
    int weight = Inbox.weightOf(message.length());
    if (weight > Inbox.CAPACITY - unsentWeight) {
      throw new RepriseException(Code.FULL, "too many messages wait for the package");
    }
    unsent.add(message);
    unsentWeight += weight;
    flush();
  }

  /** Messages wait until the engine has taken the request for their package. */
  void flush() {
    while (bound != null && bound.hasRequest() && !unsent.isEmpty()) {
      String message = unsent.remove();
      unsentWeight -= Inbox.weightOf(message.length());
      bound.call((to, id) -> Native.send_to_package(to, id, message));
    }
  }

  void setVisible(boolean nowVisible) {
    visible = nowVisible;
    setSounding(sounding);
  }

  void onLoaded(boolean isPackage) {
    running = isPackage;
  }

  void setSounding(boolean nowSounding) {
    sounding = nowSounding;
    if (bound != null) bound.engine.soundFocus.setSounding(this, sounding && visible);
  }
}
