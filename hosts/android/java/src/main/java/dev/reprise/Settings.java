package dev.reprise;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The last call made for each setting, to make again on a new native view. */
final class Settings {
  private final Map<String, ViewCall> calls = new LinkedHashMap<>();

  /** The newest goes last, for settings that overlap. */
  void keep(String key, ViewCall call) {
    calls.remove(key);
    calls.put(key, call);
  }

  void forget(String key) {
    calls.remove(key);
  }

  void clear() {
    calls.clear();
  }

  void replay(Consumer<ViewCall> make) {
    for (ViewCall call : calls.values()) make.accept(call);
  }
}
