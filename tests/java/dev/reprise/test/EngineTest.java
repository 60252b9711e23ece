package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Application;
import android.content.ContextWrapper;
import android.graphics.Bitmap;
import android.os.Looper;
import android.view.MotionEvent;
import android.widget.FrameLayout;
import dev.reprise.Callback;
import dev.reprise.Hit;
import dev.reprise.ModelInfo;
import dev.reprise.RepriseEngine;
import dev.reprise.RepriseEngine.State;
import dev.reprise.RepriseException;
import dev.reprise.RepriseException.Code;
import dev.reprise.RepriseView;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.Test;
import org.robolectric.RuntimeEnvironment;

public class EngineTest extends SdkTest {
  private final Application application = RuntimeEnvironment.getApplication();
  private final Heard heard = new Heard();

  private RepriseEngine newGame() {
    return new RepriseEngine(
        application,
        new RepriseEngine.Options()
            .setGameLibrary("java_test_embedded")
            .setArguments("--gpu=null"));
  }

  @Test
  public void goesThroughItsStatesAndRefusesACallOutOfPlace() {
    shared.setListener(heard);
    assertEquals(State.CREATED, shared.getState());
    assertFalse(shared.quit());
    RepriseView view = place(emptyPage(), new RepriseView(application), 16, 16);
    Screen.under(view, 16, 16);
    heard.take("ACTIVE");
    assertFalse(shared.activate());
    assertFalse(shared.resume());
    assertTrue(shared.pause());
    awaitState(shared, State.INACTIVE);
    assertTrue(shared.resume());
    heard.take("ACTIVE");
    assertTrue(shared.quit());
    heard.take("DORMANT");
    assertEquals(
        Code.WRONG_STATE,
        assertThrows(RepriseException.class, () -> shared.sendMessage("lost?")).getCode());
    assertTrue(shared.reenter());
    heard.take("ACTIVE");
  }

  @Test
  public void aViewSharesThePreloadedModel() {
    File avatar = new File(Ndk.ASSETS, "Fox.glb");
    Object model = SdkTest.<ModelInfo>answerTo(callback -> shared.preloadFile(avatar, callback));
    assertEquals(3, ((ModelInfo) model).animations.size());
    await("the upload", () -> shared.getMemory().gpuTextures > 0);
    await("the cache's entry", () -> shared.getMemory().modelsMapped > 0);
    long heap = shared.getMemory().modelsHeap;
    long mapped = shared.getMemory().modelsMapped;

    RepriseView view = place(emptyPage(), new RepriseView(application), 32, 32);
    view.loadFile(avatar);
    Screen.under(view, 32, 32).awaitMovingFox();
    assertEquals(mapped, shared.getMemory().modelsMapped);
    assertTrue(shared.getMemory().modelsHeap <= heap);

    Object error = SdkTest.<ModelInfo>answerTo(callback -> shared.preloadAsset("no.glb", callback));
    assertEquals(Code.NOT_FOUND, ((RepriseException) error).getCode());
  }

  @Test
  public void theSharedEngineQuitsOnceItsOnlyPreloadIsClearedOrHasFailed() {
    SdkTest.<ModelInfo>answerTo(callback -> shared.preloadAsset("AnimatedMorphCube.glb", callback));
    shared.clearPreload();
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(3));
    awaitState(shared, State.DORMANT);

    SdkTest.<ModelInfo>answerTo(callback -> shared.preloadAsset("no.glb", callback));
    awaitState(shared, State.INACTIVE);
    shadowOf(Looper.getMainLooper()).idleFor(Duration.ofSeconds(3));
    awaitState(shared, State.DORMANT);
  }

  @Test
  public void textCrossesUnchangedInOrderAndWaitsForAListener() {
    RepriseEngine engine = newGame();
    engine.activate();
    engine.sendMessage("🦊 é\0👩‍👩‍👧");
    CompletableFuture.runAsync(() -> engine.sendMessage("")).join();
    engine.sendMessage("quit");
    awaitState(engine, State.DORMANT);
    engine.setListener(heard);
    await("the messages", () -> heard.lines.size() == 4);
    // The game counts bytes: JNI's own encoding would take 6 for each emoji, and 2 for the NUL.
    assertEquals(
        List.of("start -", "echo 26 🦊 é\0👩‍👩‍👧", "echo 0 ", "echo 4 quit"), heard.lines);

    engine.reenter();
    assertEquals(
        Code.TOO_LARGE,
        assertThrows(RepriseException.class, () -> engine.sendMessage("🦊".repeat(300_000)))
            .getCode());
    close(engine);
  }

  @Test
  public void aGameOfTheAppsOwnGetsTheMainViewTouchesAndTrimLevels() {
    RepriseEngine engine = newGame();
    engine.setListener(heard);
    RepriseView view = new RepriseView(application);
    view.setEngine(engine);
    view.setListener(heard);
    view.setSurfaceType(RepriseView.SurfaceType.TEXTURE_VIEW, true);
    Screen.under(place(emptyPage(), view, 16, 16), 16, 16);
    heard.take("view 1");
    heard.take("ACTIVE");
    GestureTest.touch(view, MotionEvent.ACTION_DOWN, 1, 1);
    heard.take("touch 0");
    application.onTrimMemory(40);
    heard.take("trim 40");
    assertFalse(heard.lines.toString(), heard.lines.toString().contains("error"));
    close(engine);

    RepriseEngine.Options noGame = new RepriseEngine.Options().setGameLibrary("java_test_support");
    assertEquals(
        Code.NOT_FOUND,
        assertThrows(RepriseException.class, () -> new RepriseEngine(application, noGame))
            .getCode());
  }

  @Test
  public void everyMessageThatWasAcceptedWaitsForAListener() {
    RepriseEngine engine = newGame();
    engine.activate();
    engine.sendMessage("flood"); // More than the inbox holds, and then the game quits.
    awaitState(engine, State.DORMANT);
    engine.setListener(heard);
    idle();
    long arrived = heard.lines.stream().filter(line -> line.startsWith("xxx")).count();
    heard.lines.clear();
    engine.reenter();
    engine.sendMessage("flooded?");
    assertEquals("flooded " + arrived, heard.take("flooded"));
    close(engine);
  }

  @Test
  public void aViewThatCameBeforeTheOldOneLeftTakesOverTheGame() {
    RepriseEngine engine = newGame();
    engine.setListener(heard);
    FrameLayout page = emptyPage();
    List<RepriseView> views = new ArrayList<>();
    for (int id = 1; id <= 3; id++) {
      RepriseView view = new RepriseView(application);
      view.setEngine(engine);
      Screen.under(place(page, view, 8 * id, 8), 8 * id, 8);
      heard.take("view " + id);
      views.add(view);
    }
    heard.lines.clear();
    page.removeView(views.get(0));
    heard.take("view 1"); // The game is told of a new size.

    engine.quit();
    heard.take("DORMANT");
    page.removeView(views.get(1));
    assertTrue("the engine stays dormant", engine.reenter());
    close(engine);
  }

  @Test
  public void aFailedStartReachesTheViewAndTheListener() {
    RepriseEngine engine =
        new RepriseEngine(application, new RepriseEngine.Options().setArguments("--gpu=glide"));
    engine.setListener(heard);
    RepriseView view = new RepriseView(application);
    view.setListener(heard);
    view.setEngine(engine);
    place(emptyPage(), view, 16, 16);
    assertTrue(heard.take("error").contains("glide"));
    assertTrue(heard.take("error").contains("glide"));
    close(engine);
  }

  @Test
  public void useAfterCloseThrowsAndTheFrameworksCallsDoNot() {
    FrameLayout page = emptyPage();
    RepriseView view = place(page, new RepriseView(application), 32, 32);
    view.loadAsset("Fox.glb");
    Screen screen = Screen.under(view, 32, 32);
    screen.awaitMovingFox();
    Object answer =
        SdkTest.<Bitmap>answerTo(
            callback -> {
              view.snapshot(callback);
              close(shared);
            });
    assertEquals(Code.CANCELLED, ((RepriseException) answer).getCode());
    assertEquals(1, Ndk.referenceCount(screen.window));

    List<Runnable> uses =
        List.of(
            shared::activate,
            shared::pause,
            shared::resume,
            shared::quit,
            shared::reenter,
            shared::getMemory,
            shared::clearPreload,
            () -> shared.sendMessage(""),
            () -> shared.preloadAsset("Fox.glb", model -> {}),
            () -> view.setEngine(shared),
            () -> view.loadAsset("Fox.glb"),
            () -> view.playAnimation("Run"),
            () -> view.pick(0, 0, hit -> {}),
            () -> view.snapshot(bitmap -> {}));
    for (Runnable use : uses) assertThrows(IllegalStateException.class, use::run);
    shared.close();
    screen.resize(16, 16);
    GestureTest.touch(view, MotionEvent.ACTION_DOWN, 1, 1);
    page.removeView(view);

    page.addView(view);
    RepriseEngine next = RepriseEngine.getShared(application);
    assertNotSame(shared, next);
    Screen.under(view, 32, 32).awaitMovingFox();
    close(next);
  }

  @Test
  public void aCallFromAnotherThreadThrows() {
    CompletableFuture.runAsync(() -> assertThrows(IllegalStateException.class, shared::activate))
        .join();
  }

  @Test
  public void theEngineKeepsNoContextAndNoView() {
    ContextWrapper context = new ContextWrapper(application);
    RepriseEngine engine = new RepriseEngine(context);
    RepriseView view = new RepriseView(context);
    view.setEngine(engine);
    view.loadAsset("Fox.glb");
    FrameLayout page = emptyPage();
    page.addView(view);
    SdkTest.<Hit>answerTo(pickIn(view));
    page.removeView(view);

    WeakReference<?> weakContext = new WeakReference<>(context);
    context = null;
    view = null;
    awaitCollected(weakContext);
    close(engine);
  }

  private static Consumer<Callback<Hit>> pickIn(RepriseView view) {
    return callback -> view.pick(0, 0, callback);
  }

  @Test
  public void aHundredCyclesLeakNoJniReference() {
    FrameLayout page = emptyPage();
    cycle(page);
    int before = jniReferences();
    List<WeakReference<?>> engines = new ArrayList<>();
    for (int i = 0; i < 100; i++) engines.add(cycle(page));
    engines.forEach(SdkTest::awaitCollected);
    // The JIT compiler holds a few while it works.
    await("no more than " + before + " references", () -> jniReferences() <= before);
    System.out.printf("Figure: %d JNI references before, and %d after%n", before, jniReferences());
  }

  /** -Xcheck:jni complains once a thread holds more than a few dozen local references. */
  @Test
  public void manyCallbacksOnOneThreadLeakNoLocalReference() {
    RepriseEngine engine = newGame();
    engine.setListener(heard);
    engine.activate();
    for (int i = 0; i < 1000; i++) engine.sendMessage("n" + i);
    heard.take("echo 4 n999");
    assertEquals(999, heard.lines.stream().filter(line -> line.startsWith("echo")).count());
    close(engine);
  }

  private WeakReference<?> cycle(FrameLayout page) {
    RepriseEngine engine =
        new RepriseEngine(application, new RepriseEngine.Options().setArguments("--gpu=null"));
    Heard fromView = new Heard();
    RepriseView view = new RepriseView(application);
    view.setEngine(engine);
    view.setListener(fromView);
    view.loadAsset("AnimatedMorphCube.glb");
    Screen screen = Screen.under(place(page, view, 8, 8), 8, 8);
    fromView.take("loaded");
    SdkTest.<Hit>answerTo(pickIn(view));
    engine.quit();
    engine.reenter();
    fromView.take("loaded");
    view.snapshot(bitmap -> {});
    page.removeView(view);
    view.setEngine(null);
    close(engine);
    await("the window's release", () -> Ndk.referenceCount(screen.window) == 0);
    return new WeakReference<>(engine);
  }

  /** Global and weak global ones, as the JVM counts them. */
  private static int jniReferences() {
    Matcher counts =
        Pattern.compile("JNI global refs: (\\d+), weak refs: (\\d+)").matcher(threadDump());
    assertTrue(counts.find());
    return Integer.parseInt(counts.group(1)) + Integer.parseInt(counts.group(2));
  }

  private static String threadDump() {
    try {
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "threadPrint",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
    } catch (JMException failure) {
      throw new AssertionError(failure);
    }
  }
}
