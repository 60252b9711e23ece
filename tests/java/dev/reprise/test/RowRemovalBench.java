package dev.reprise.test;

import static org.junit.Assert.assertTrue;

import android.view.TextureView;
import android.view.View;
import android.widget.FrameLayout;
import dev.reprise.RepriseView;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;

/** How long a list's row holds the UI thread as it leaves, while the GPU thread is stuck. */
public class RowRemovalBench extends SdkTest {
  private static final int ROWS = 10;
  private static final int WARM_UP_ROUNDS = 20;
  private static final int ROUNDS = 100;
  private static final double LIMIT_MILLIS = 1;

  private static double millisToRemove(FrameLayout list, View row) {
    long start = System.nanoTime();
    list.removeView(row);
    return (System.nanoTime() - start) / 1e6;
  }

  /** Returns the 99th percentile. */
  private static double report(String name, double[] all) {
    double[] millis = Arrays.copyOfRange(all, WARM_UP_ROUNDS * ROWS, all.length);
    Arrays.sort(millis);
    double p99 = millis[millis.length * 99 / 100];
    System.out.printf(
        "%-24s median %.3f ms, p99 %.3f ms, longest %.3f ms, of %d%n",
        name, millis[millis.length / 2], p99, millis[millis.length - 1], millis.length);
    return p99;
  }

  @Test
  public void rowsLeave() {
    FrameLayout list = emptyPage();
    double[] ours = new double[(WARM_UP_ROUNDS + ROUNDS) * ROWS];
    double[] plain = new double[ours.length];
    // It keeps the model loaded and the GPU drawing.
    RepriseView staying = AvatarRows.create(list);
    File fox = new File(Ndk.ASSETS, "Fox.glb");
    AvatarRows.bind(staying, fox);
    Screen.under(place(list, staying, 16, 16), 16, 16);
    for (int first = 0; first < ours.length; first += ROWS) {
      List<View> rows = new ArrayList<>();
      List<View> peers = new ArrayList<>();
      List<Screen> screens = new ArrayList<>();
      for (int i = 0; i < ROWS; i++) {
        RepriseView row = AvatarRows.create(list);
        AvatarRows.bind(row, fox);
        rows.add(place(list, row, 16, 16));
        screens.add(Screen.under(row, 16, 16));
        FrameLayout peer = new FrameLayout(list.getContext());
        peer.addView(new TextureView(list.getContext()));
        peers.add(place(list, peer, 16, 16));
      }
      await("each row's frame", () -> screens.stream().allMatch(screen -> screen.frames() > 0));
      Ndk.holdGpu(true);
      await("a frame to stick", Ndk::gpuIsStuck);
      for (int i = 0; i < ROWS; i++) {
        ours[first + i] = millisToRemove(list, rows.get(i));
        plain[first + i] = millisToRemove(list, peers.get(i));
      }
      Ndk.holdGpu(false);
      await("each row's release", () -> screens.stream().allMatch(Screen::isReleased));
    }
    double p99 = report("RepriseView", ours);
    System.out.printf("Ratio at p99: %.1f%n", p99 / report("An empty TextureView", plain));
    assertTrue("p99 is over " + LIMIT_MILLIS + " ms", p99 < LIMIT_MILLIS);
  }
}
