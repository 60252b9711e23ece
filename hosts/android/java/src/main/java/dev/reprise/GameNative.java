package dev.reprise;

import android.app.Activity;

/** The exports of a game's own library. Main thread, except for onMessage and onStateChanged. */
final class GameNative {
  GameNative() {}

  /** Once in a process. */
  static native void listen(GameNative listener);

  static native void setArguments(byte[] utf8WithNul);

  static native void openLink(byte[] utf8WithNul);

  static native void setAudioHints(int rate, int burstFrames);

  static native void audioRouteChanged();

  static native void trimMemory(int level);

  static native void inputDeviceRemoved(int device);

  static native void gamepadAdded(int device, byte[] name, boolean canRumble, float deadZone);

  static native void textChanged(
      int field,
      byte[] utf8,
      int selectionStart,
      int selectionEnd,
      int composingStart,
      int composingEnd);

  static native void submitText(int field);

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

  void onOpenField(
      Activity activity, int id, String text, int start, int end, int type, int options) {
    TextEditor.of(activity).open(id, text, start, end, type, options);
  }

  void onCloseField(Activity activity) {
    TextEditor.of(activity).close();
  }

  void onRumble(int device, int low, int high, int millis) {
    GamepadWatcher.rumble(device, low, high, millis);
  }

  void onStateChanged() {
    GameMessages.flushSoon();
  }
}
