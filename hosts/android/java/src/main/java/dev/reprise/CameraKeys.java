package dev.reprise;

import android.view.KeyEvent;
import android.view.accessibility.AccessibilityNodeInfo;

/** Turns and zooms a view's camera for those who cannot drag or pinch. Main thread. */
final class CameraKeys {
  private static final float STEP_DEGREES = 15;
  private static final float STEP_ZOOM = 1.25f;

  private CameraKeys() {}

  /** Returns whether it took the key. An arrow needs Shift, since alone it moves the focus. */
  static boolean onKey(KeyEvent event, ViewContent content) {
    int key = event.getKeyCode();
    if (key == KeyEvent.KEYCODE_PLUS || key == KeyEvent.KEYCODE_EQUALS) {
      return content.nudgeCamera(0, 0, STEP_ZOOM);
    }
    if (key == KeyEvent.KEYCODE_MINUS) return content.nudgeCamera(0, 0, 1 / STEP_ZOOM);
    if (!event.isShiftPressed()) return false;
    switch (key) {
      case KeyEvent.KEYCODE_DPAD_LEFT:
        return content.nudgeCamera(-STEP_DEGREES, 0, 1);
      case KeyEvent.KEYCODE_DPAD_RIGHT:
        return content.nudgeCamera(STEP_DEGREES, 0, 1);
      case KeyEvent.KEYCODE_DPAD_UP:
        return content.nudgeCamera(0, STEP_DEGREES, 1);
      case KeyEvent.KEYCODE_DPAD_DOWN:
        return content.nudgeCamera(0, -STEP_DEGREES, 1);
      default:
        return false;
    }
  }

  // Not forward and backward, which TalkBack would take for a list that never ends.
  static void describeActions(AccessibilityNodeInfo info) {
    info.addAction(AccessibilityNodeInfo.AccessibilityAction.ACTION_SCROLL_LEFT);
    info.addAction(AccessibilityNodeInfo.AccessibilityAction.ACTION_SCROLL_RIGHT);
  }

  static boolean onAction(int action, ViewContent content) {
    boolean left = action == android.R.id.accessibilityActionScrollLeft;
    return (left || action == android.R.id.accessibilityActionScrollRight)
        && content.nudgeCamera(left ? -2 * STEP_DEGREES : 2 * STEP_DEGREES, 0, 1);
  }
}
