package dev.reprise;

import android.view.MotionEvent;
import android.view.View;
import android.view.ViewConfiguration;
import android.view.ViewParent;

/**
 * Decides whether a gesture is a tap, the engine's, or a scroll of a list around the view. A second
 * finger is the engine's, and so is a drag along an axis on which nothing around it scrolls.
 */
final class TouchRouter {
  enum Owner {
    /** No finger has moved far enough to tell. */
    TAP,
    ENGINE,
    LIST
  }

  interface Sink {
    void touch(int phase, int id, float x, float y);
  }

  private static final int DOWN = 0;
  private static final int MOVE = 1;
  private static final int UP = 2;
  private static final int CANCEL = 3;

  private final View view;
  private final Sink sink;
  private final int slop;
  private Owner owner = Owner.LIST;
  private float downX;
  private float downY;

  TouchRouter(View view, Sink sink) {
    this.view = view;
    this.sink = sink;
    slop = ViewConfiguration.get(view.getContext()).getScaledTouchSlop();
  }

  /** Returns whose the gesture is so far. */
  Owner route(MotionEvent event, boolean mayOrbit) {
    int action = event.getActionMasked();
    if (action == MotionEvent.ACTION_DOWN) {
      owner = Owner.TAP;
      downX = event.getX();
      downY = event.getY();
    } else if (owner == Owner.ENGINE) {
      forward(event);
    } else if (action == MotionEvent.ACTION_POINTER_DOWN) {
      decide(event, mayOrbit);
    } else if (action == MotionEvent.ACTION_MOVE && owner == Owner.TAP) {
      float across = Math.abs(event.getX() - downX);
      float along = Math.abs(event.getY() - downY);
      if (Math.max(across, along) > slop) decide(event, mayOrbit && !listScrolls(across > along));
    }
    return owner;
  }

  /** Gives the engine the event as it is. */
  void forward(MotionEvent event) {
    switch (event.getActionMasked()) {
      case MotionEvent.ACTION_DOWN:
      case MotionEvent.ACTION_POINTER_DOWN:
        send(DOWN, event, event.getActionIndex());
        break;
      case MotionEvent.ACTION_UP:
      case MotionEvent.ACTION_POINTER_UP:
        send(UP, event, event.getActionIndex());
        break;
      case MotionEvent.ACTION_MOVE:
        sendAll(MOVE, event);
        break;
      case MotionEvent.ACTION_CANCEL:
        sendAll(CANCEL, event);
        break;
      default:
        break;
    }
  }

  void tap(float x, float y) {
    sink.touch(DOWN, 0, x, y);
    sink.touch(UP, 0, x, y);
  }

  private void decide(MotionEvent event, boolean forEngine) {
    owner = forEngine ? Owner.ENGINE : Owner.LIST;
    if (!forEngine) return;
    if (view.getParent() != null) view.getParent().requestDisallowInterceptTouchEvent(true);
    sendAll(DOWN, event);
  }

  private boolean listScrolls(boolean horizontally) {
    for (ViewParent parent = view.getParent();
        parent instanceof View;
        parent = parent.getParent()) {
      View list = (View) parent;
      if (horizontally
          ? list.canScrollHorizontally(1) || list.canScrollHorizontally(-1)
          : list.canScrollVertically(1) || list.canScrollVertically(-1)) {
        return true;
      }
    }
    return false;
  }

  private void sendAll(int phase, MotionEvent event) {
    for (int pointer = 0; pointer < event.getPointerCount(); pointer++) send(phase, event, pointer);
  }

  private void send(int phase, MotionEvent event, int pointer) {
    sink.touch(phase, event.getPointerId(pointer), event.getX(pointer), event.getY(pointer));
  }
}
