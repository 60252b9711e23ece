package dev.reprise;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a game's messages while nobody listens, as between two activities. None is dropped: when
 * too many wait, the game's own call fails. Main thread, except for post.
 */
final class Inbox {
  /** Of the text that waits, in chars; each message counts for a little more than its length. */
  static final int CAPACITY = 4 << 20;

  private final Consumer<Boolean> refuseMore;
  private final ArrayDeque<String> waiting = new ArrayDeque<>();
  private int weight; // Guarded by this.
  private @Nullable Consumer<String> reader;

  Inbox(Consumer<Boolean> refuseMore) {
    this.refuseMore = refuseMore;
  }

  static int weightOf(int length) {
    return length + 64;
  }

  void post(String message) {
    addWeight(weightOf(message.length()));
    EngineEvents.MAIN.post(
        () -> {
          waiting.add(message);
          deliver();
        });
  }

  /** For a message that has a reader of its own, and so waits only for the main thread. */
  void post(String message, Consumer<String> ownReader) {
    int added = weightOf(message.length());
    addWeight(added);
    EngineEvents.MAIN.post(
        () -> {
          addWeight(-added);
          ownReader.accept(message);
        });
  }

  private synchronized void addWeight(int change) {
    boolean wasFull = weight > CAPACITY;
    weight += change;
    if (wasFull != (weight > CAPACITY)) refuseMore.accept(!wasFull);
  }

  /** Leaves what waits for the next call of deliver or post. */
  void setReader(@Nullable Consumer<String> newReader) {
    reader = newReader;
  }

  void deliver() {
    while (reader != null && !waiting.isEmpty()) {
      String message = waiting.remove();
      addWeight(-weightOf(message.length()));
      reader.accept(message);
    }
  }
}
