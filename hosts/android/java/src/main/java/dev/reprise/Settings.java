package dev.reprise;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The last call made for each setting, to make again on a new native view. */
final class Settings {
  private static final class Call {
    final ViewCall call;
    final Predicate<String> names;

    Call(ViewCall call, Predicate<String> names) {
      this.call = call;
      this.names = names;
    }
  }

  // The engine may yet refuse the newest, so a few earlier ones are kept.
  private static final int DEPTH = 3;

  private final Map<String, List<Call>> calls = new LinkedHashMap<>();

  /**
   * The newest goes last, for settings that overlap. {@code names} tells what it may be refused
   * for.
   */
  void keep(String key, ViewCall call, Predicate<String> names) {
    List<Call> history = calls.remove(key);
    if (history == null) history = new ArrayList<>();
    if (history.size() == DEPTH) history.remove(0);
    history.add(new Call(call, names));
    calls.put(key, history);
  }

  void keep(String key, ViewCall call) {
    forget(key);
    keep(key, call, name -> false);
  }

  /** The engine has refused the newest call with that name. */
  void refuse(String name) {
    for (List<Call> history : calls.values()) {
      for (int i = history.size() - 1; i >= 0; i--) {
        if (!history.get(i).names.test(name)) continue;
        history.remove(i);
        break;
      }
    }
  }

  boolean isLast(String key, ViewCall call) {
    List<Call> history = calls.get(key);
    return history != null && !history.isEmpty() && history.get(history.size() - 1).call == call;
  }

  void forget(String key) {
    calls.remove(key);
  }

  void clear() {
    calls.clear();
  }

  void replay(Consumer<ViewCall> make) {
    for (List<Call> history : calls.values()) {
      if (!history.isEmpty()) make.accept(history.get(history.size() - 1).call);
    }
  }
}
