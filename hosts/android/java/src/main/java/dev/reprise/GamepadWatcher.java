package dev.reprise;

import android.content.Context;
import android.hardware.input.InputManager;

/** From Android 15 no input event ends the held stick of a pad that has gone. Main thread. */
final class GamepadWatcher implements InputManager.InputDeviceListener {
  private final InputManager manager;

  GamepadWatcher(Context context) {
    manager = context.getApplicationContext().getSystemService(InputManager.class);
  }

  void watch() {
    manager.registerInputDeviceListener(this, EngineEvents.MAIN);
  }

  void stopWatching() {
    manager.unregisterInputDeviceListener(this);
  }

  @Override
  public void onInputDeviceRemoved(int device) {
    GameNative.inputDeviceRemoved(device);
  }

  @Override
  public void onInputDeviceAdded(int device) {}

  @Override
  public void onInputDeviceChanged(int device) {}
}
