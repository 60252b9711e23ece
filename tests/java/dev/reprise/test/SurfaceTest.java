package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.graphics.Color;
import android.graphics.drawable.ColorDrawable;
import android.os.Looper;
import android.widget.FrameLayout;
import dev.reprise.RepriseEngine.State;
import dev.reprise.RepriseView;
import java.io.File;
import java.time.Duration;
import org.junit.Test;
import org.robolectric.annotation.Config;

/** What the user sees, and waits for, as surfaces come and go. */
public class SurfaceTest extends SdkTest {
  private final Heard heard = new Heard();
  private RepriseView view;

  private Screen launch(String asset) {
    FrameLayout page = emptyPage();
    view = new RepriseView(page.getContext());
    view.setListener(heard);
    view.setSceneBackground(Color.GREEN);
    view.loadAsset(asset);
    return Screen.under(place(page, view, 16, 16), 16, 16);
  }

  /** As on Home, and a return. */
  private Screen returnWithTheGpuHeld() {
    Screen first = launch("AnimatedMorphCube.glb");
    heard.take("ready");
    first.destroy();
    Ndk.holdGpu(true);
    return Screen.under(view, 16, 16);
  }

  private Integer cover() {
    return view.getChildAt(0).getBackground() instanceof ColorDrawable paint
        ? paint.getColor()
        : null;
  }

  @Test
  public void untilItsFirstFrameAViewShowsItsBackgroundAndHoldsNothingUp() {
    Ndk.holdGpu(true);
    Screen screen = launch("no.glb");
    assertTrue(screen.windowIsShown);
    await("the first frame to stick", Ndk::gpuIsStuck);
    assertEquals((Integer) Color.GREEN, cover());
    Ndk.holdGpu(false);
    await("the cover to go", () -> cover() == null);
    assertEquals(Color.GREEN, screen.pixels()[0]);
  }

  @Test
  @Config(sdk = 35)
  public void onAReturnTheWindowWaitsForTheFrame() {
    Screen screen = returnWithTheGpuHeld();
    await("the frame to stick", Ndk::gpuIsStuck);
    assertFalse(screen.windowIsShown);
    assertNull(cover());
    Ndk.holdGpu(false);
    await("the window", () -> screen.windowIsShown);
    assertTrue(screen.frames() > 0);
    assertNull(cover());
  }

  @Test
  public void aLateFrameIsCoveredForAndNotWaitedFor() {
    Screen screen = returnWithTheGpuHeld();
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(100));
    assertTrue(screen.windowIsShown);
    assertEquals((Integer) Color.GREEN, cover());
    Ndk.holdGpu(false);
    await("the cover to go", () -> cover() == null);
  }

  @Test
  public void aPausedEngineDrawsANewSurfaceAndADormantOneLeavesItCovered() {
    Screen first = launch("Fox.glb");
    heard.take("ready");
    shared.pause();
    awaitState(shared, State.INACTIVE);
    first.destroy();
    Screen second = Screen.under(view, 16, 16);
    await("the Fox", () -> second.foxPixels() > 0 && second.windowIsShown && cover() == null);

    shared.quit();
    awaitState(shared, State.DORMANT);
    second.destroy();
    assertTrue(Screen.under(view, 16, 16).windowIsShown);
    idle();
    assertEquals((Integer) Color.GREEN, cover());
    assertFalse(heard.lines.toString(), heard.lines.toString().contains("error"));
  }

  @Test
  public void aRowLeavesWhileTheGpuIsStuckAndItsTextureIsReleasedAfterwards() {
    FrameLayout list = emptyPage();
    RepriseView row = AvatarRows.create(list);
    AvatarRows.bind(row, new File(Ndk.ASSETS, "Fox.glb"));
    Screen screen = Screen.under(place(list, row, 16, 16), 16, 16);
    screen.awaitMovingFox();
    Ndk.holdGpu(true);
    await("a frame to stick", Ndk::gpuIsStuck);

    list.removeView(row);
    assertFalse(screen.isReleased());
    Screen next = Screen.under(place(list, row, 16, 16), 16, 16);
    Ndk.holdGpu(false);
    await("the release", () -> screen.isReleased() && Ndk.referenceCount(screen.window) == 0);
    next.awaitMovingFox();
  }
}
