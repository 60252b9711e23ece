package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.graphics.Bitmap;
import android.os.Looper;
import android.view.View;
import android.widget.FrameLayout;
import dev.reprise.Callback;
import dev.reprise.ModelInfo;
import dev.reprise.RepriseEngine;
import dev.reprise.RepriseException;
import dev.reprise.RepriseView;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.After;
import org.junit.Before;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;

@RunWith(RobolectricTestRunner.class)
public abstract class SdkTest {
  private static final long PATIENCE_NANOS =
      Long.getLong("reprise.patienceSeconds", 60) * 1_000_000_000L;

  RepriseEngine shared;

  @Before
  public void makeEngine() {
    assertEquals("", Ndk.violations());
    shared = RepriseEngine.getShared(RuntimeEnvironment.getApplication());
  }

  @After
  public void closeEngine() {
    Ndk.holdGpu(false);
    Screen.destroyAll();
    close(shared);
    assertEquals("", Ndk.violations());
  }

  static void close(RepriseEngine engine) {
    if (engine.getState() == RepriseEngine.State.DESTROYED) return;
    Heard heard = new Heard();
    engine.setListener(heard);
    engine.close();
    heard.take("DESTROYED");
  }

  static void idle() {
    Ndk.pollLooper();
    shadowOf(Looper.getMainLooper()).idle();
  }

  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    for (idle(); !condition.getAsBoolean(); idle()) {
      assertTrue("waited in vain for " + what, System.nanoTime() < deadline);
      LockSupport.parkNanos(1_000_000);
    }
  }

  static void awaitState(RepriseEngine engine, RepriseEngine.State state) {
    await(state.name(), () -> engine.getState() == state);
  }

  static void awaitCollected(WeakReference<?> reference) {
    await(
        "the garbage collector",
        () -> {
          System.gc();
          return reference.get() == null;
        });
  }

  /** Makes a request, and returns its result or its error. */
  static <T> Object answerTo(Consumer<Callback<T>> request) {
    List<Object> answers = new ArrayList<>();
    request.accept(
        new Callback<>() {
          @Override
          public void onResult(T result) {
            answers.add(result);
          }

          @Override
          public void onError(RepriseException error) {
            answers.add(error);
          }
        });
    await("an answer", () -> !answers.isEmpty());
    assertEquals(1, answers.size());
    return answers.get(0);
  }

  /** A snapshot's RGBA bytes. */
  static ByteBuffer snapshotOf(RepriseView view) {
    Bitmap bitmap = (Bitmap) SdkTest.<Bitmap>answerTo(view::snapshot);
    ByteBuffer bytes = ByteBuffer.allocate(4 * view.getWidth() * view.getHeight());
    bitmap.copyPixelsToBuffer(bytes);
    return bytes.rewind();
  }

  static FrameLayout emptyPage() {
    Activity activity = Robolectric.buildActivity(Activity.class).setup().get();
    FrameLayout page = new FrameLayout(activity);
    activity.setContentView(page);
    return page;
  }

  static <T extends View> T place(FrameLayout page, T view, int width, int height) {
    page.addView(view, width, height);
    await("a layout", () -> view.getWidth() == width);
    return view;
  }

  /** Notes callbacks as lines of text, and checks their thread. */
  static final class Heard implements RepriseEngine.Listener, RepriseView.Listener {
    final List<String> lines = new ArrayList<>();
    ModelInfo model;

    /** Waits for a line that starts so and that no earlier call took. */
    String take(String start) {
      try {
        await(start, () -> lines.stream().anyMatch(line -> line.startsWith(start)));
      } catch (AssertionError late) {
        throw new AssertionError("no \"" + start + "\" among " + lines, late);
      }
      String found = lines.stream().filter(line -> line.startsWith(start)).findFirst().get();
      lines.remove(found);
      return found;
    }

    @Override
    public void onStateChanged(RepriseEngine.State state) {
      onMessage(state.name());
    }

    @Override
    public void onProgress(float fraction) {
      onMessage("progress " + fraction);
    }

    @Override
    public void onLoaded(ModelInfo loaded) {
      model = loaded;
      onMessage("loaded " + loaded.animations);
    }

    @Override
    public void onReady() {
      onMessage("ready");
    }

    @Override
    public void onAnimationEnd(String name) {
      onMessage("ended " + name);
    }

    @Override
    public void onSoundEnd() {
      onMessage("sound ended");
    }

    @Override
    public void onError(RepriseException error) {
      onMessage("error " + error.getCode() + " " + error.getMessage());
    }

    @Override
    public void onMessage(String message) {
      assertTrue(message, Looper.getMainLooper().isCurrentThread());
      lines.add(message);
    }
  }
}
