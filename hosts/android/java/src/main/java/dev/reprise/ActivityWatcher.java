package dev.reprise;

import android.app.Activity;
import android.app.Application;
import android.os.Bundle;
import org.jspecify.annotations.Nullable;

/** Follows the lifecycle of one activity, with no need to be its subclass. Main thread. */
abstract class ActivityWatcher implements Application.ActivityLifecycleCallbacks {
  private final Activity watched;

  ActivityWatcher(Activity watched) {
    this.watched = watched;
  }

  final void watch() {
    watched.getApplication().registerActivityLifecycleCallbacks(this);
  }

  final void stopWatching() {
    watched.getApplication().unregisterActivityLifecycleCallbacks(this);
  }

  void onStart() {}

  void onResume() {}

  void onPause() {}

  void onStop() {}

  void onDestroy() {}

  @Override
  public final void onActivityStarted(Activity activity) {
    if (activity == watched) onStart();
  }

  @Override
  public final void onActivityResumed(Activity activity) {
    if (activity == watched) onResume();
  }

  @Override
  public final void onActivityPaused(Activity activity) {
    if (activity == watched) onPause();
  }

  @Override
  public final void onActivityStopped(Activity activity) {
    if (activity == watched) onStop();
  }

  @Override
  public final void onActivityDestroyed(Activity activity) {
    if (activity == watched) onDestroy();
  }

  @Override
  public final void onActivityCreated(Activity activity, @Nullable Bundle state) {}

  @Override
  public final void onActivitySaveInstanceState(Activity activity, Bundle state) {}
}
