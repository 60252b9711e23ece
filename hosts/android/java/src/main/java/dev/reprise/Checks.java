package dev.reprise;

import android.os.Looper;

final class Checks {
  static final String LOG_TAG = "Reprise";

  private Checks() {}

  static void require(boolean holds, String rule) {
    if (!holds) throw new IllegalArgumentException(rule);
  }

  static float finite(float value, String name) {
    require(!Float.isNaN(value) && !Float.isInfinite(value), name + " must be finite");
    return value;
  }

  static float notNegative(float value, String name) {
    require(finite(value, name) >= 0, name + " must be zero or more");
    return value;
  }

  static float positive(float value, String name) {
    require(finite(value, name) > 0, name + " must be above zero");
    return value;
  }

  static float[] vector(float x, float y, float z) {
    return new float[] {finite(x, "x"), finite(y, "y"), finite(z, "z")};
  }

  /** For a C string, which a NUL would cut short. */
  static String name(String name) {
    require(name.indexOf('\0') < 0, "a name or a path must not contain U+0000");
    return name;
  }

  static void onMainThread() {
    if (!Looper.getMainLooper().isCurrentThread()) {
      throw new IllegalStateException("this call belongs on the main thread");
    }
  }
}
