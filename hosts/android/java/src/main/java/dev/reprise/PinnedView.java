package dev.reprise;

import android.view.View;
import android.view.ViewGroup;
import android.widget.FrameLayout;
import org.jspecify.annotations.Nullable;

/** Keeps the middle of a RepriseView's child on an anchor. Main thread. */
final class PinnedView implements Anchor.Listener, View.OnLayoutChangeListener {
  private final FrameLayout parent;
  private final View child;
  private float x;
  private float y;

  PinnedView(FrameLayout parent, View child) {
    this.parent = parent;
    this.child = child;
  }

  void add() {
    if (child.getParent() != parent) {
      ViewGroup.LayoutParams given = child.getLayoutParams();
      int wrap = ViewGroup.LayoutParams.WRAP_CONTENT;
      parent.addView(child, given == null ? new FrameLayout.LayoutParams(wrap, wrap) : given);
    }
    child.setVisibility(View.INVISIBLE);
    child.addOnLayoutChangeListener(this);
  }

  void remove() {
    child.removeOnLayoutChangeListener(this);
    parent.removeView(child);
  }

  @Override
  public void onAnchor(float newX, float newY, boolean visible) {
    x = newX;
    y = newY;
    child.setVisibility(visible ? View.VISIBLE : View.INVISIBLE);
    move();
  }

  @Override
  public void onLayoutChange(
      View view, int left, int top, int right, int bottom, int l, int t, int r, int b) {
    move();
  }

  // So that the child alone finds its pin again.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PinnedView && ((PinnedView) other).child == child;
  }

  @Override
  public int hashCode() {
    return child.hashCode();
  }

  private void move() {
    child.setX(x - child.getWidth() / 2f);
    child.setY(y - child.getHeight() / 2f);
  }
}
