package dev.reprise;

/** The exports of a game's own library. Main thread, except for the two that native code calls. */
final class GameNative {
  GameNative() {}

  /** Once in a process. */
  static native void listen(GameNative listener);

  static native void setArguments(byte[] utf8WithNul);

  static native void setAudioHints(int rate, int burstFrames);

  static native void audioRouteChanged();

  static native void trimMemory(int level);

  static native void inputDeviceRemoved(int device);

  static native void audioFocus(int change);

  static native void setVisibleWithoutFocus(boolean visible);

  /** Left, top, right and bottom of the safe area, and then of the keyboard. */
  static native void setInsets(int[] sides);

  static native void back();

  static native int sendMessage(byte[] utf8);

  /** Any thread. */
  static native void refuseMessages(boolean refuse);

  void onMessage(String message) {
    GameMessages.INBOX.post(message);
  }

  void onStateChanged() {
    GameMessages.flushSoon();
  }
}
