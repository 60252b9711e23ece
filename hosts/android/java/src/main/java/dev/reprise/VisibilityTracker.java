package dev.reprise;

import android.app.Activity;
import android.content.Context;
import android.content.ContextWrapper;
import android.graphics.Rect;
import android.view.Display;
import android.view.View;
import android.view.ViewTreeObserver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out whether anybody can see a view, which no one callback says. Main thread. */
final class VisibilityTracker implements ViewTreeObserver.OnPreDrawListener {
  private final View view;
  private final Consumer<Boolean> sink;
  private final Rect visibleRect = new Rect();
  private @Nullable ActivityWatcher watcher;
  private boolean shownInWindow;
  private boolean screenOn;
  private boolean stopped;

  VisibilityTracker(View view, Consumer<Boolean> sink) {
    this.view = view;
    this.sink = sink;
  }

  void onAttached() {
    Display display = view.getDisplay();
    screenOn = display == null || display.getState() != Display.STATE_OFF;
    stopped = false;
    view.getViewTreeObserver().addOnPreDrawListener(this);
    Activity activity = activityOf(view);
    if (activity == null) return;
    // Android 7 stops the activity behind the lock screen and leaves its window visible.
    watcher =
        new ActivityWatcher(activity) {
          @Override
          void onStart() {
            setStopped(false);
          }

          @Override
          void onStop() {
            setStopped(true);
          }
        };
    watcher.watch();
  }

  void onDetached() {
    view.getViewTreeObserver().removeOnPreDrawListener(this);
    if (watcher != null) watcher.stopWatching();
    watcher = null;
  }

  void setShownInWindow(boolean shown) {
    shownInWindow = shown;
    update();
  }

  // A TextureView keeps its surface, and its window may stay visible, while the screen is off.
  void setScreenOn(boolean on) {
    screenOn = on;
    update();
  }

  // Scrolling and animation move a view off the screen without telling it.
  @Override
  public boolean onPreDraw() {
    update();
    return true;
  }

  private void setStopped(boolean nowStopped) {
    stopped = nowStopped;
    update();
  }

  private void update() {
    sink.accept(screenOn && shownInWindow && !stopped && view.getGlobalVisibleRect(visibleRect));
  }

  /** Null in a window that is not the activity's own, which may be seen while that is stopped. */
  private static @Nullable Activity activityOf(View view) {
    Context context = view.getContext();
    while (context instanceof ContextWrapper && !(context instanceof Activity)) {
      context = ((ContextWrapper) context).getBaseContext();
    }
    if (!(context instanceof Activity)) return null;
    Activity activity = (Activity) context;
    return activity.getWindow().peekDecorView() == view.getRootView() ? activity : null;
  }
}
