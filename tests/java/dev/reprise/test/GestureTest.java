package dev.reprise.test;

import static android.view.MotionEvent.ACTION_DOWN;
import static android.view.MotionEvent.ACTION_MOVE;
import static android.view.MotionEvent.ACTION_POINTER_DOWN;
import static android.view.MotionEvent.ACTION_POINTER_INDEX_SHIFT;
import static android.view.MotionEvent.ACTION_UP;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import android.view.MotionEvent;
import android.view.View;
import android.widget.FrameLayout;
import android.widget.ScrollView;
import dev.reprise.RepriseView;
import java.util.ArrayList;
import java.util.List;
import org.junit.Before;
import org.junit.Test;

/** A view at the top of a genuine ScrollView. */
public class GestureTest extends SdkTest {
  private final List<String> taps = new ArrayList<>();
  private ScrollView list;
  private FrameLayout rows;
  private RepriseView view;

  @Before
  public void showCubeInList() {
    FrameLayout page = emptyPage();
    view = new RepriseView(page.getContext());
    rows = new FrameLayout(page.getContext());
    rows.setMinimumHeight(2000);
    rows.addView(view, 200, 200);
    list = new ScrollView(page.getContext());
    list.addView(rows);
    place(page, list, 200, 300);

    Heard heard = new Heard();
    view.setListener(heard);
    view.loadAsset("AnimatedMorphCube.glb");
    view.stopAnimation(0);
    view.setOnTapListener(hit -> taps.add(hit == null ? "nothing" : hit.node));
    view.setOnClickListener(clicked -> taps.add("click"));
    Screen.under(view, 200, 200);
    heard.take("ready");
  }

  /** Sends one event, whose fingers are pairs of x and y. */
  static boolean touch(View target, int action, float... fingers) {
    int count = fingers.length / 2;
    MotionEvent.PointerProperties[] properties = new MotionEvent.PointerProperties[count];
    MotionEvent.PointerCoords[] places = new MotionEvent.PointerCoords[count];
    for (int i = 0; i < count; i++) {
      properties[i] = new MotionEvent.PointerProperties();
      properties[i].id = i;
      places[i] = new MotionEvent.PointerCoords();
      places[i].x = fingers[2 * i];
      places[i].y = fingers[2 * i + 1];
    }
    return target.dispatchTouchEvent(
        MotionEvent.obtain(0, 0, action, count, properties, places, 0, 0, 1, 1, 0, 0, 0, 0));
  }

  private void drag(float... points) {
    touch(list, ACTION_DOWN, points[0], points[1]);
    for (int i = 2; i < points.length; i += 2) touch(list, ACTION_MOVE, points[i], points[i + 1]);
    touch(list, ACTION_UP, points[points.length - 2], points[points.length - 1]);
    snapshotOf(view); // The engine has then seen whatever it was sent.
  }

  @Test
  public void aVerticalDragScrollsTheList() {
    drag(100, 180, 102, 140, 104, 100);
    assertTrue(list.getScrollY() > 0);
    assertEquals(0, view.getCamera().getPitchDegrees(), 0);
    assertEquals(0, view.getCamera().getYawDegrees(), 0);
    assertEquals(List.of(), taps);
  }

  @Test
  public void aDragThatBeginsSidewaysOrbitsAndHoldsTheListStill() {
    drag(150, 150, 110, 150, 60, 100);
    assertEquals(0, list.getScrollY());
    assertEquals(45, view.getCamera().getYawDegrees(), 0.1);
    assertEquals(-45, view.getCamera().getPitchDegrees(), 0.1);
    assertEquals(List.of(), taps);
  }

  @Test
  public void outsideAListAVerticalDragOrbits() {
    rows.setMinimumHeight(0);
    await("a layout", () -> !list.canScrollVertically(1));
    drag(100, 50, 100, 90, 100, 140);
    assertEquals(45, view.getCamera().getPitchDegrees(), 0.1);
  }

  @Test
  public void twoFingersPinch() {
    touch(list, ACTION_DOWN, 100, 100);
    touch(list, ACTION_POINTER_DOWN | 1 << ACTION_POINTER_INDEX_SHIFT, 100, 100, 100, 140);
    touch(list, ACTION_MOVE, 100, 60, 100, 180);
    await("the zoom", () -> Math.abs(view.getCamera().getZoom() - 3) < 0.01);
    assertEquals(0, list.getScrollY());
  }

  @Test
  public void aTapPicksAndClicks() {
    drag(100, 100, 101, 101);
    drag(1, 1);
    assertEquals(2, taps.stream().filter("click"::equals).count());
    taps.removeIf("click"::equals);
    assertEquals(List.of("AnimatedMorphCube", "nothing"), taps);
  }

  @Test
  public void aTapListenerThatWasClearedHearsNothing() {
    touch(list, ACTION_DOWN, 100, 100);
    touch(list, ACTION_UP, 100, 100);
    view.setOnTapListener(null);
    snapshotOf(view);
    assertEquals(List.of("click"), taps);
  }

  @Test
  public void withNothingToDoItLeavesTouchesToItsRow() {
    view.setOrbitEnabled(false);
    view.setOnTapListener(null);
    view.setClickable(false);
    assertFalse(touch(view, ACTION_DOWN, 100, 100));
  }
}
