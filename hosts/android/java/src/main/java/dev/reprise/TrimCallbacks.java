package dev.reprise;

import android.content.ComponentCallbacks2;
import android.content.res.Configuration;
import java.util.function.IntConsumer;

/** Passes on trim levels. */
final class TrimCallbacks implements ComponentCallbacks2 {
  private final IntConsumer trim;

  TrimCallbacks(IntConsumer trim) {
    this.trim = trim;
  }

  @Override
  public void onTrimMemory(int level) {
    trim.accept(level);
  }

  @Override
  public void onConfigurationChanged(Configuration configuration) {}

  @Override
  @SuppressWarnings("deprecation")
  public void onLowMemory() {
    trim.accept(TRIM_MEMORY_COMPLETE);
  }
}
