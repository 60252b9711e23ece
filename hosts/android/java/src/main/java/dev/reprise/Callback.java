package dev.reprise;

import android.util.Log;
import org.jspecify.annotations.Nullable;

/** Gets exactly one of its two calls, later and on the main thread. */
@FunctionalInterface
public interface Callback<T extends @Nullable Object> {
  void onResult(T result);

  default void onError(RepriseException error) {
    Log.e(Checks.LOG_TAG, "a request failed", error);
  }
}
