package dev.reprise;

import android.content.res.TypedArray;
import android.graphics.Color;
import android.os.Build;
import android.view.SurfaceView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SurfaceView is a black hole in its window until it has a frame. If one is coming at once, this
 * has Android hold the window for it. Otherwise it paints the hole over, since a load must not hold
 * up the app's other views. Main thread.
 */
final class BlankCover {
  private static final long LONGEST_HOLD_MILLIS = 100;
  private static final int[] THEME_BACKGROUND = {android.R.attr.colorBackground};

  private final SurfaceView view;
  private final List<Runnable> holds = new ArrayList<>();
  private final Runnable giveUp = this::giveUp;
  private int color = Color.TRANSPARENT;
  private boolean blank = true;
  private boolean covered = true;

  BlankCover(SurfaceView view) {
    this.view = view;
  }

  /** Null is the theme's background. Until this is called, nothing is painted. */
  void setColor(@Nullable Integer newColor) {
    color = 0xFF000000 | (newColor == null ? themeBackground() : newColor);
    setCovered(covered);
  }

  void onNewSurface(boolean frameIsNear) {
    blank = true;
    setCovered(!frameIsNear || Build.VERSION.SDK_INT < 26); // Older systems cannot hold it.
  }

  void finishDrawing(Runnable drawingFinished, boolean frameIsNear) {
    holds.add(drawingFinished);
    if (!frameIsNear) {
      giveUp();
    } else if (holds.size() == 1) {
      EngineEvents.MAIN.postDelayed(giveUp, LONGEST_HOLD_MILLIS);
    }
  }

  void onFrame() {
    blank = false;
    if (covered) setCovered(false);
    releaseWindow();
  }

  void releaseWindow() {
    EngineEvents.MAIN.removeCallbacks(giveUp);
    while (!holds.isEmpty()) holds.remove(0).run();
  }

  private void giveUp() {
    setCovered(blank);
    releaseWindow();
  }

  // A SurfaceView draws its background after it has cut the hole.
  private void setCovered(boolean nowCovered) {
    covered = nowCovered;
    if (covered && color != Color.TRANSPARENT) {
      view.setBackgroundColor(color);
    } else {
      view.setBackground(null);
    }
  }

  private int themeBackground() {
    TypedArray theme = view.getContext().obtainStyledAttributes(THEME_BACKGROUND);
    int background = theme.getColor(0, Color.BLACK);
    theme.recycle();
    return background;
  }
}
