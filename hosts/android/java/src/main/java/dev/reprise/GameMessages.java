package dev.reprise;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.RepriseException.Code;
import java.util.ArrayDeque;

/** Messages to and from the activities' game. They are the process's, as that game is. */
final class GameMessages {
  private static final int LONGEST_MESSAGE = 1 << 20;
  private static final long RETRY_MILLIS = 50;

  static final Inbox INBOX = new Inbox(GameNative::refuseMessages);

  // Guarded by the class.
  private static final ArrayDeque<byte[]> outbox = new ArrayDeque<>();
  private static int outboxWeight;

  // Main thread.
  private static final Runnable FLUSH = GameMessages::flush;
  private static boolean connected;

  private GameMessages() {}

  static void connect() {
    if (!connected) GameNative.listen(new GameNative());
    connected = true;
    flushSoon();
  }

  static synchronized void send(String message) {
    byte[] text = message.getBytes(UTF_8);
    if (text.length > LONGEST_MESSAGE) {
      throw new RepriseException(Code.TOO_LARGE, "a message is at most 1 MiB");
    }
    if (outboxWeight + Inbox.weightOf(text.length) > Inbox.CAPACITY) {
      throw new RepriseException(Code.FULL, "too many messages wait for the game");
    }
    outbox.add(text);
    outboxWeight += Inbox.weightOf(text.length);
    if (outbox.size() == 1) flushSoon();
  }

  static void flushSoon() {
    EngineEvents.MAIN.post(FLUSH);
  }

  // While no game runs the engine refuses, and its next change of state brings another try.
  private static synchronized void flush() {
    while (connected && !outbox.isEmpty()) {
      int result = GameNative.sendMessage(outbox.element());
      if (result == Code.FULL.result) EngineEvents.MAIN.postDelayed(FLUSH, RETRY_MILLIS);
      if (result != Code.OK) return;
      outboxWeight -= Inbox.weightOf(outbox.remove().length);
    }
  }
}
