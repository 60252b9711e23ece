package dev.reprise;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.Context;
import android.hardware.input.InputManager;
import android.os.Build;
import android.os.CombinedVibration;
import android.os.VibrationEffect;
import android.os.Vibrator;
import android.os.VibratorManager;
import android.view.InputDevice;
import android.view.MotionEvent;
import java.util.HashSet;
import java.util.Set;

/** Tells the game of the pads that come and go, and runs their motors. Main thread. */
final class GamepadWatcher implements InputManager.InputDeviceListener {
  // The process's, as the game is.
  private static final Set<Integer> told = new HashSet<>();

  private final InputManager manager;

  GamepadWatcher(Context context) {
    manager = context.getApplicationContext().getSystemService(InputManager.class);
  }

  void watch() {
    manager.registerInputDeviceListener(this, EngineEvents.MAIN);
    // Nobody has listened since the last activity.
    for (int device : new HashSet<>(told)) onInputDeviceChanged(device);
    for (int device : manager.getInputDeviceIds()) onInputDeviceChanged(device);
  }

  void stopWatching() {
    manager.unregisterInputDeviceListener(this);
  }

  /** From Android 15 no input event ends the held stick of a pad that has gone. */
  @Override
  public void onInputDeviceRemoved(int device) {
    told.remove(device);
    GameNative.inputDeviceRemoved(device);
  }

  @Override
  public void onInputDeviceAdded(int device) {
    onInputDeviceChanged(device);
  }

  @Override
  public void onInputDeviceChanged(int device) {
    InputDevice pad = InputDevice.getDevice(device);
    if (pad == null || !isGamepad(pad)) {
      if (told.contains(device)) onInputDeviceRemoved(device);
      return;
    }
    told.add(device);
    InputDevice.MotionRange stick =
        pad.getMotionRange(MotionEvent.AXIS_X, InputDevice.SOURCE_JOYSTICK);
    GameNative.gamepadAdded(
        device,
        pad.getName().getBytes(UTF_8),
        vibratorOf(pad).hasVibrator(),
        stick == null ? 0 : stick.getFlat());
  }

  /** The strengths are from 0 to 255. */
  @SuppressWarnings("deprecation") // A strength needs API 26.
  static void rumble(int device, int low, int high, int millis) {
    InputDevice pad = InputDevice.getDevice(device);
    if (pad == null) return;
    if (Build.VERSION.SDK_INT >= 31 && TwoMotors.rumble(pad, low, high, millis)) return;
    Vibrator vibrator = vibratorOf(pad);
    if (millis == 0) {
      vibrator.cancel();
    } else if (Build.VERSION.SDK_INT >= 26) {
      vibrator.vibrate(VibrationEffect.createOneShot(millis, Math.max(low, high)));
    } else {
      vibrator.vibrate(millis);
    }
  }

  // The fingerprint readers of many phones, such as "uinput-fpc", claim to be gamepads.
  private static boolean isGamepad(InputDevice device) {
    return !device.isVirtual()
        && !device.getName().startsWith("uinput-")
        && (device.supportsSource(InputDevice.SOURCE_GAMEPAD)
            || device.supportsSource(InputDevice.SOURCE_JOYSTICK));
  }

  @SuppressWarnings("deprecation") // Its successor needs API 31.
  private static Vibrator vibratorOf(InputDevice pad) {
    return pad.getVibrator();
  }

  /** A class apart, so that older systems never load the types that it names. */
  private static final class TwoMotors {
    static boolean rumble(InputDevice pad, int low, int high, int millis) {
      VibratorManager motors = pad.getVibratorManager();
      int[] ids = motors.getVibratorIds();
      if (ids.length < 2) return false;
      motors.cancel();
      if (millis == 0) return true;
      CombinedVibration.ParallelCombination both = CombinedVibration.startParallel();
      if (low > 0) both.addVibrator(ids[0], VibrationEffect.createOneShot(millis, low));
      if (high > 0) both.addVibrator(ids[1], VibrationEffect.createOneShot(millis, high));
      motors.vibrate(both.combine());
      return true;
    }
  }
}
