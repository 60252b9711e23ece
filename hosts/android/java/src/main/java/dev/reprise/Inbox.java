package dev.reprise;

import android.util.Log;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a game's messages while nobody listens, as between two activities. Main thread. */
final class Inbox {
  /** Of the text that waits, in chars; each message counts for a little more than its length. */
  static final int CAPACITY = 4 << 20;

  private final ArrayDeque<String> waiting = new ArrayDeque<>();
  private int weight;
  private @Nullable Consumer<String> reader;

  static int weightOf(int length) {
    return length + 64;
  }

  void add(String message) {
    if (weight + weightOf(message.length()) > CAPACITY) {
      Log.e(Checks.LOG_TAG, "a message from the game is lost: too many wait for a listener");
      return;
    }
    waiting.add(message);
    weight += weightOf(message.length());
    deliver();
  }

  /** Leaves what waits for the next call of deliver or add. */
  void setReader(@Nullable Consumer<String> newReader) {
    reader = newReader;
  }

  void deliver() {
    while (reader != null && !waiting.isEmpty()) {
      String message = waiting.remove();
      weight -= weightOf(message.length());
      reader.accept(message);
    }
  }
}
