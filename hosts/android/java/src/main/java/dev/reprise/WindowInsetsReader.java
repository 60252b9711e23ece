package dev.reprise;

import android.graphics.Insets;
import android.os.Build;
import android.view.DisplayCutout;
import android.view.WindowInsets;

/** Reads insets in the form that GameNative.setInsets takes. */
final class WindowInsetsReader {
  private WindowInsetsReader() {}

  static int[] read(WindowInsets insets) {
    if (Build.VERSION.SDK_INT < 30) return readBeforeApi30(insets);
    Insets safe =
        insets.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
    Insets ime = insets.getInsets(WindowInsets.Type.ime());
    return new int[] {
      safe.left, safe.top, safe.right, safe.bottom, ime.left, ime.top, ime.right, ime.bottom
    };
  }

  // The system window insets include the keyboard, and the stable ones do not.
  @SuppressWarnings("deprecation")
  private static int[] readBeforeApi30(WindowInsets insets) {
    int bottom = insets.getSystemWindowInsetBottom();
    int barBottom = Math.min(bottom, insets.getStableInsetBottom());
    int[] sides = new int[8];
    sides[0] = insets.getSystemWindowInsetLeft();
    sides[1] = insets.getSystemWindowInsetTop();
    sides[2] = insets.getSystemWindowInsetRight();
    sides[3] = barBottom;
    sides[7] = bottom > barBottom ? bottom : 0;
    DisplayCutout cutout = Build.VERSION.SDK_INT >= 28 ? insets.getDisplayCutout() : null;
    if (cutout != null) {
      sides[0] = Math.max(sides[0], cutout.getSafeInsetLeft());
      sides[1] = Math.max(sides[1], cutout.getSafeInsetTop());
      sides[2] = Math.max(sides[2], cutout.getSafeInsetRight());
      sides[3] = Math.max(sides[3], cutout.getSafeInsetBottom());
    }
    return sides;
  }
}
