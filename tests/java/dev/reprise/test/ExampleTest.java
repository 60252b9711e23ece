package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.os.Looper;
import android.view.ViewGroup;
import dev.reprise.RepriseEngine.State;
import dev.reprise.RepriseView;
import dev.reprise.example.ViewerActivity;
import java.time.Duration;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ActivityController;

public class ExampleTest extends SdkTest {
  private static RepriseView viewOf(Activity activity) {
    return (RepriseView) activity.<ViewGroup>findViewById(android.R.id.content).getChildAt(0);
  }

  @Test
  public void theFoxRunsThroughRecreationQuitAndReenter() {
    ActivityController<ViewerActivity> activity =
        Robolectric.buildActivity(ViewerActivity.class).setup();
    RepriseView first = viewOf(activity.get());
    Screen.under(first, 64, 64).awaitMovingFox();

    RepriseView second = viewOf(activity.recreate().get());
    assertNotSame(first, second);
    Screen screen = Screen.under(second, 64, 64);
    screen.awaitMovingFox();

    assertTrue(shared.quit());
    awaitState(shared, State.DORMANT);
    assertEquals(0, shared.getMemory().getTotal());
    int frames = screen.frames();
    assertTrue(shared.reenter());
    await("new frames", () -> screen.frames() > frames);
    screen.awaitMovingFox();
    assertTrue(shared.getMemory().gpuTextures > 0);

    // Once the user has left, the shared engine quits by itself.
    activity.pause().stop().destroy();
    awaitState(shared, State.INACTIVE);
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(3));
    awaitState(shared, State.DORMANT);
    assertEquals(0, Ndk.referenceCount(screen.window));
  }
}
