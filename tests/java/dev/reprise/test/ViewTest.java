package dev.reprise.test;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import android.app.Activity;
import android.app.Instrumentation;
import android.graphics.Bitmap;
import android.graphics.Color;
import android.os.Bundle;
import android.os.Parcelable;
import android.util.SparseArray;
import android.view.TextureView;
import android.view.View;
import android.widget.FrameLayout;
import dev.reprise.Hit;
import dev.reprise.MaterialFactors;
import dev.reprise.Playback;
import dev.reprise.RepriseEngine.State;
import dev.reprise.RepriseException;
import dev.reprise.RepriseView;
import dev.reprise.RepriseView.SurfaceType;
import dev.reprise.ViewCamera;
import dev.reprise.ViewLight;
import dev.reprise.ViewScenery;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ActivityController;

public class ViewTest extends SdkTest {
  private static final Playback STILL = Playback.LOOP.withSpeed(0).withStart(0.3f);

  private final File fox = new File(Ndk.ASSETS, "Fox.glb");
  private final Heard heard = new Heard();

  public static class LayoutActivity extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
      super.onCreate(savedState);
      setContentView(R.layout.fox);
    }
  }

  private RepriseView newView(FrameLayout page) {
    RepriseView view = new RepriseView(page.getContext());
    view.setListener(heard);
    return place(page, view, 48, 48);
  }

  @Test
  public void aViewFromXmlIsTransparentAndKeepsItsOrbitThroughRecreation() {
    ActivityController<LayoutActivity> activity =
        Robolectric.buildActivity(LayoutActivity.class).setup();
    RepriseView view = activity.get().findViewById(R.id.fox);
    assertFalse(((TextureView) view.getChildAt(0)).isOpaque());
    Screen screen = Screen.under(view, 96, 64);
    screen.awaitMovingFox();
    assertEquals(Color.TRANSPARENT, screen.pixels()[0]);
    assertTrue(Arrays.stream(screen.pixels()).anyMatch(argb -> Color.alpha(argb) == 255));
    screen.resize(32, 48);
    await("the new size", () -> screen.pixels().length == 32 * 48);

    view.setCamera(ViewCamera.DEFAULT.withAngles(70, 10).withZoom(2));
    ViewCamera restored = activity.recreate().get().<RepriseView>findViewById(R.id.fox).getCamera();
    assertEquals(70, restored.getYawDegrees(), 0.01);
    assertEquals(2, restored.getZoom(), 0.01);
  }

  @Test
  public void assetFileAndBytesGiveTheSameModelAndRunIsNotTheFirstClip() throws IOException {
    RepriseView view = newView(emptyPage());
    view.setCamera(ViewCamera.DEFAULT.withAngles(90, 0));
    view.loadAsset("Fox.glb");
    view.playAnimation("Run", STILL);
    assertEquals("loaded [Survey, Walk, Run]", heard.take("loaded"));
    heard.take("progress 1.0");
    assertEquals(List.of("fox_material"), heard.model.materials);
    assertEquals(79, heard.model.getBounds()[4], 1);
    ByteBuffer running = snapshotOf(view);

    view.loadFile(fox);
    view.playAnimation("Run", STILL);
    assertEquals(running, snapshotOf(view));
    byte[] download = Files.readAllBytes(fox.toPath());
    view.loadBytes(download);
    Arrays.fill(download, (byte) 0);
    FrameLayout page = (FrameLayout) view.getParent();
    page.removeView(view);
    page.addView(view);
    view.playAnimation("Run", STILL);
    assertEquals(running, snapshotOf(view));
    view.playAnimation("Survey", STILL);
    assertNotEquals(running, snapshotOf(view));
  }

  @Test
  public void settersChangeThePictureWhichSurvivesLeavingTheWindow() {
    FrameLayout page = emptyPage();
    RepriseView view = newView(page);
    view.loadAsset("AnimatedMorphCube.glb");
    view.stopAnimation(0);
    heard.take("loaded");
    String material = heard.model.materials.get(0);
    List<Runnable> changes =
        List.of(
            () -> view.setSceneBackground(Color.rgb(255, 128, 0)),
            () -> view.setCamera(ViewCamera.DEFAULT.withAngles(30, 30).withTarget(0, 0, 0, 6, 50)),
            () -> view.setMorphWeight(heard.model.morphs.get(0), 1),
            () -> view.setMaterial(material, MaterialFactors.NONE.withBaseColor(Color.GREEN)),
            () -> view.setMaterial(material, MaterialFactors.NONE.withEmissive(Color.BLUE)),
            () -> view.setMaterial(material, MaterialFactors.NONE.withMetallic(1).withRoughness(1)),
            () ->
                view.setLight(ViewLight.DEFAULT.withSun(0, -1, 0, Color.WHITE, 5).withAmbient(0)));
    ByteBuffer picture = snapshotOf(view);
    for (Runnable change : changes) {
      change.run();
      ByteBuffer changed = snapshotOf(view);
      assertNotEquals("change " + changes.indexOf(change), picture, changed);
      picture = changed;
    }
    assertEquals(0xFF8000FF, picture.getInt(0));

    page.removeView(view);
    RepriseException error = (RepriseException) SdkTest.<Bitmap>answerTo(view::snapshot);
    assertEquals(RepriseException.Code.WRONG_STATE, error.getCode());
    page.addView(view);
    assertEquals(picture, snapshotOf(view));
    assertFalse(heard.lines.toString(), heard.lines.toString().contains("error"));

    assertEquals(List.of(), heard.model.warnings);
    view.setScenery(ViewScenery.DEFAULT.withSky(true));
    assertNotEquals(0xFF8000FF, snapshotOf(view).getInt(0));
    view.setVariant("gilt");
    assertTrue(heard.take("error NOT_FOUND").contains("gilt"));
    view.setEnvironmentAsset("none.hdr");
    assertTrue(heard.take("error NOT_FOUND").contains("none.hdr"));
  }

  @Test
  public void changingTheSurfaceKeepsTheAppsChildrenAndRestoresTheBackground() {
    RepriseView view = newView(emptyPage());
    View badge = new View(view.getContext());
    view.addView(badge);
    view.loadAsset("Fox.glb");
    int opaque = snapshotOf(view).getInt(0);
    view.setSurfaceType(SurfaceType.TEXTURE_VIEW, true);
    assertEquals(0, snapshotOf(view).getInt(0));
    View layer = view.getChildAt(0);
    view.setSurfaceType(SurfaceType.TEXTURE_VIEW, true);
    assertSame(layer, view.getChildAt(0));
    view.setSurfaceType(SurfaceType.SURFACE_VIEW, false);
    assertEquals(opaque, snapshotOf(view).getInt(0));
    assertEquals(2, view.getChildCount());
    assertSame(badge, view.getChildAt(1));
  }

  @Test
  public void ignoresTheSavedStateOfAnotherKindOfView() {
    RepriseView view = newView(emptyPage());
    view.setId(R.id.fox);
    SparseArray<Parcelable> saved = new SparseArray<>();
    saved.put(R.id.fox, View.BaseSavedState.EMPTY_STATE);
    view.restoreHierarchyState(saved);
    assertEquals(1, view.getCamera().getZoom(), 0);
  }

  @Test
  public void loadsThatAQuitOrAClearOvertakesDoNotSilenceTheNext() {
    RepriseView view = newView(emptyPage());
    Screen.under(view, 16, 16);
    List<Runnable> interruptions =
        List.of(
            view::clearModel,
            () -> {
              shared.quit();
              shared.reenter();
            },
            () -> {
              shared.quit();
              awaitState(shared, State.DORMANT);
              view.loadAsset("Fox.glb");
              view.loadAsset("no.glb");
              shared.reenter();
            },
            () -> {
              shared.quit();
              view.loadAsset("Fox.glb");
              view.clearModel();
              shared.reenter();
            });
    for (Runnable interruption : interruptions) {
      view.loadAsset("Fox.glb");
      interruption.run();
      heard.lines.clear();
      view.loadAsset("AnimatedMorphCube.glb");
      assertEquals("loaded [Square]", heard.take("loaded"));
      heard.take("ready");
    }
  }

  @Test
  public void picksTheNodeUnderAPoint() {
    RepriseView view = newView(emptyPage());
    view.setCamera(ViewCamera.DEFAULT.withAngles(90, 0));
    view.loadAsset("Fox.glb");
    Screen.under(view, 48, 48);
    heard.take("ready");
    Hit hit = (Hit) SdkTest.<Hit>answerTo(callback -> view.pick(24, 23, callback));
    assertEquals("fox/fox_material", hit.node + "/" + hit.material);
    assertTrue(hit.x > 0 && hit.y > 0 && hit.distance > 0);
    assertNull(SdkTest.<Hit>answerTo(callback -> view.pick(0, 0, callback)));

    view.setPadding(100, 200, 0, 0);
    Hit padded = (Hit) SdkTest.<Hit>answerTo(callback -> view.pick(124, 223, callback));
    assertEquals("fox", padded.node);
  }

  @Test
  public void errorsAreTypedAndNameTheirCause() throws IOException {
    RepriseView view = newView(emptyPage());
    view.loadAsset("狐🦊.glb");
    assertTrue(heard.take("error NOT_FOUND").contains("狐🦊.glb"));
    view.loadBytes(new byte[0]);
    heard.take("error BAD_DATA");
    Path cut = Files.createTempFile("cut", ".glb");
    view.loadFile(Files.write(cut, Arrays.copyOf(Files.readAllBytes(fox.toPath()), 900)).toFile());
    assertTrue(heard.take("error BAD_DATA").contains(cut.toString()));
    view.loadAsset("Fox.glb");
    view.playAnimation("Fly🕊");
    assertTrue(heard.take("error NOT_FOUND").contains("Fly🕊"));
    assertThrows(IllegalArgumentException.class, () -> view.setMorphWeight("a", Float.NaN));
    assertThrows(IllegalArgumentException.class, () -> view.loadAsset("Fox.glb\0.png"));
    Object refused = SdkTest.<Bitmap>answerTo(callback -> view.snapshot(9000, 1, callback));
    assertEquals(RepriseException.Code.TOO_LARGE, ((RepriseException) refused).getCode());
  }

  @Test
  public void aFailedLoadIsNeverReady() {
    RepriseView view = newView(emptyPage());
    Screen screen = Screen.under(view, 16, 16);
    view.loadAsset("no.glb");
    heard.take("error NOT_FOUND");
    view.setSceneBackground(Color.GREEN);
    await("a frame", () -> screen.frames() > 0 && screen.pixels()[0] == Color.GREEN);
    snapshotOf(view); // Its answer comes after the word of that frame.
    assertEquals(List.of(), heard.lines);
  }

  @Test
  public void theOldModelThatAFailedLoadLeavesIsNotReadyAndTheRequestIsKept() throws IOException {
    RepriseView view = newView(emptyPage());
    Screen screen = Screen.under(view, 48, 48);
    view.loadFile(fox);
    heard.take("ready");
    Path late = Files.createTempDirectory("late").resolve("cube.glb");
    view.loadFile(late.toFile());
    heard.take("error NOT_FOUND");
    heard.lines.clear();
    screen.resize(32, 32);
    await("the old model", () -> screen.pixels().length == 32 * 32 && screen.foxPixels() > 0);
    snapshotOf(view);
    assertEquals(List.of(), heard.lines);

    Files.copy(Path.of(Ndk.ASSETS, "AnimatedMorphCube.glb"), late);
    shared.quit();
    shared.reenter();
    assertEquals("loaded [Square]", heard.take("loaded"));
    heard.take("ready");
    assertEquals(0, screen.foxPixels());
  }

  @Test
  public void aFileReachesAboveItsFolderOnlyUnderARootThatIsNamed() throws IOException {
    Path root = Files.createTempDirectory("root");
    ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
    Files.write(root.resolve("corners.bin"), corners.putFloat(12, 2).putFloat(28, 3).array());
    String triangle =
        """
        {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
         "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                        "min": [0, 0, 0], "max": [2, 3, 0]}],
         "bufferViews": [{"buffer": 0, "byteLength": 36}],
         "buffers": [{"uri": "../corners.bin", "byteLength": 36}]}
        """;
    Path model = Files.createDirectory(root.resolve("models")).resolve("triangle.gltf");
    Files.writeString(model, triangle);

    RepriseView view = newView(emptyPage());
    view.loadFile(model.toFile());
    assertTrue(heard.take("error").contains("corners.bin"));
    view.loadFile(model.toFile(), root.toFile());
    heard.take("loaded");
    assertArrayEquals(new float[] {0, 0, 0, 2, 3, 0}, heard.model.getBounds(), 0);
    view.loadFile(fox, root.toFile());
    view.playAnimation("Run"); // The triangle, which stays, has none.
    assertTrue(heard.take("error").contains("Fox.glb"));
    snapshotOf(view);
    assertFalse(heard.lines.toString(), heard.lines.toString().contains("error"));
  }

  @Test
  public void pausesByItselfWhileItCannotBeSeen() {
    ActivityController<LayoutActivity> activity =
        Robolectric.buildActivity(LayoutActivity.class).setup();
    RepriseView view = activity.get().findViewById(R.id.fox);
    View parent = (View) view.getParent();
    Screen screen = Screen.under(view, 32, 32);
    Runnable[][] hidesAndShows = {
      {() -> parent.setVisibility(View.INVISIBLE), () -> parent.setVisibility(View.VISIBLE)},
      {() -> parent.scrollTo(0, 500), () -> parent.scrollTo(0, 0)},
      {
        () -> view.onScreenStateChanged(View.SCREEN_STATE_OFF),
        () -> view.onScreenStateChanged(View.SCREEN_STATE_ON)
      },
      // How the window manager tells of a stopped activity.
      {
        () -> view.getViewRootImpl().dispatchAppVisibility(false),
        () -> view.getViewRootImpl().dispatchAppVisibility(true)
      },
      // Android 7 leaves the window visible behind the lock screen.
      {
        () -> new Instrumentation().callActivityOnStop(activity.get()),
        () -> new Instrumentation().callActivityOnStart(activity.get())
      }
    };
    for (Runnable[] hideAndShow : hidesAndShows) {
      awaitState(shared, State.ACTIVE);
      hideAndShow[0].run();
      awaitState(shared, State.INACTIVE);
      int frames = screen.frames();
      snapshotOf(view); // Goes through every role, so a frame under way would show.
      assertEquals(frames, screen.frames());
      hideAndShow[1].run();
      await("new frames", () -> screen.frames() > frames);
    }
  }

  @Test
  public void twelveViewsAreRecycledOnOneEngine() {
    FrameLayout page = emptyPage();
    List<RepriseView> rows = new ArrayList<>();
    for (int i = 0; i < 12; i++) rows.add(AvatarRows.create(page));
    List<Screen> screens = new ArrayList<>();
    long threads = 0;
    long memory = 0;
    for (int round = 0; round < 6; round++) {
      for (int i = 0; i < 12; i++) {
        RepriseView row = rows.get(i);
        page.removeView(row);
        AvatarRows.bind(row, fox);
        row.setSceneBackground(Color.rgb(0, round, 100 + i));
        page.addView(row, 32, 32);
        screens.add(Screen.under(row, 32, 32));
      }
      for (int i = 0; i < 12; i++) {
        Screen screen = screens.get(12 * round + i);
        await("row " + i, () -> screen.foxPixels() > 0);
        assertEquals(Color.rgb(0, round, 100 + i), screen.pixels()[0]);
      }
      if (round > 0) continue;
      threads = engineThreads();
      memory = shared.getMemory().getTotal();
    }
    System.out.printf(
        "Figure: twelve views hold %d threads and %d bytes at first, and %d and %d at last%n",
        threads, memory, engineThreads(), shared.getMemory().getTotal());
    assertTrue(threads > 0 && engineThreads() <= threads);
    long atFirst = memory;
    await("no more memory than at first", () -> shared.getMemory().getTotal() <= atFirst);
    for (Screen old : screens.subList(0, 60)) {
      await("an old window's release", () -> Ndk.referenceCount(old.window) == 0);
    }
  }

  @Test
  public void aRecycledViewHearsOnlyOfItsLastModel() {
    RepriseView view = newView(emptyPage());
    for (int i = 0; i < 10; i++) {
      view.loadAsset(i % 2 == 0 ? "Fox.glb" : "missing.glb");
    }
    view.loadAsset("AnimatedMorphCube.glb");
    assertEquals("loaded [Square]", heard.take("loaded"));
    heard.lines.removeIf(line -> line.startsWith("progress"));
    assertEquals(List.of(), heard.lines);
  }

  /** Without loaders, which come and go. */
  private static long engineThreads() {
    return Arrays.stream(new File("/proc/self/task").listFiles())
        .map(ViewTest::threadName)
        .filter(name -> name.startsWith("reprise-") && !name.startsWith("reprise-load"))
        .count();
  }

  private static String threadName(File task) {
    try {
      return Files.readString(task.toPath().resolve("comm"));
    } catch (IOException ended) {
      return "";
    }
  }
}
