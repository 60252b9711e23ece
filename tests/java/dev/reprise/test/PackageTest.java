package dev.reprise.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.media.AudioManager;
import android.os.Parcelable;
import android.util.SparseArray;
import android.view.MotionEvent;
import android.widget.FrameLayout;
import dev.reprise.RepriseEngine.State;
import dev.reprise.RepriseView;
import dev.reprise.ScriptError;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Before;
import org.junit.Test;
import org.robolectric.shadows.ShadowAudioManager;

/** Lua packages in a RepriseView. */
public class PackageTest extends SdkTest {
  private static final String COUNTER =
      """
      app.state.count = app.state.count or 0
      function app.message(text)
        if text == "fail" then error("on request") end
        app.state.count = app.state.count + 1
        saves.set("total", saves.get("total", 0) + 1)
        app.send(text .. " " .. app.state.count .. " of " .. saves.get("total"))
      end
      function app.tap(x, y) app.send(("tap %.0f %.0f"):format(x, y)) end
      """;

  private final Heard heard = new Heard();
  private FrameLayout page;
  private RepriseView view;

  @Before
  public void makeView() {
    page = emptyPage();
    view = new RepriseView(page.getContext());
    view.setId(android.R.id.primary);
    view.setListener(heard);
  }

  private static byte[] zip(String main) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("counter/main.lua"));
      zip.write(main.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private Screen show() {
    return Screen.under(place(page, view, 100, 100), 100, 100);
  }

  private String ask(String text) {
    view.sendMessage(text);
    return heard.take(text);
  }

  @Test
  public void messagesWaitForItAndItTakesTaps() throws IOException {
    view.loadStream(new ByteArrayInputStream(zip(COUNTER)));
    view.sendMessage("early \0😀");
    show();
    assertEquals("early \0😀 1 of 1", heard.take("early"));
    heard.take("ready");
    assertTrue(heard.model.isPackage);
    assertTrue(GestureTest.touch(view, MotionEvent.ACTION_DOWN, 20, 30));
    GestureTest.touch(view, MotionEvent.ACTION_UP, 20, 30);
    assertEquals("tap 20 30", heard.take("tap"));

    view.loadAsset("Fox.glb");
    heard.take("loaded [Survey");
    assertFalse(heard.model.isPackage);
  }

  @Test
  public void itsStateOutlastsAQuitAndARecreationAndItsSavesAnUpdate() throws IOException {
    view.loadPackage("counter", zip(COUNTER));
    show();
    assertEquals("a 1 of 1", ask("a"));
    assertTrue(shared.quit());
    awaitState(shared, State.DORMANT);
    assertTrue(shared.reenter());
    assertEquals("b 2 of 2", ask("b"));

    SparseArray<Parcelable> saved = new SparseArray<>();
    view.saveHierarchyState(saved);
    page.removeView(view);
    makeView();
    view.loadPackage("counter", zip(COUNTER));
    view.restoreHierarchyState(saved);
    show();
    assertEquals("c 3 of 3", ask("c"));

    view.clearModel();
    view.loadPackage("counter", zip(COUNTER + "-- The next version."));
    assertEquals("d 1 of 4", ask("d"));
    view.loadPackage("another", zip(COUNTER));
    assertEquals("e 1 of 1", ask("e"));
    view.loadBytes(zip(COUNTER));
    assertEquals("f 1 of 1", ask("f"));
    view.loadBytes(zip(COUNTER));
    assertEquals("g 1 of 1", ask("g"));
  }

  @Test
  public void anErrorComesWithItsPlaceAndTheEngineGoesOn() throws IOException {
    List<ScriptError> ends = new ArrayList<>();
    view.setListener(
        new RepriseView.Listener() {
          @Override
          public void onPackageEnd(ScriptError error) {
            ends.add(error);
          }
        });
    view.loadBytes(zip(COUNTER));
    view.sendMessage("fail");
    Screen screen = show();
    await("the error", () -> !ends.isEmpty());
    ScriptError error = ends.remove(0);
    assertEquals("main.lua:3: on request", error.message);
    assertEquals("main.lua", error.file);
    assertEquals(3, error.line);
    assertTrue(error.traceback, error.traceback.contains("main.lua:3"));

    view.loadBytes(zip("app.exit()"));
    await("the exit", () -> !ends.isEmpty());
    assertNull(ends.get(0));
    view.loadAsset("Fox.glb");
    screen.awaitMovingFox();
  }

  @Test
  public void theExampleHoldsTheAudioFocusOnlyWhileItSounds() {
    ShadowAudioManager audio = shadowOf(page.getContext().getSystemService(AudioManager.class));
    view.loadAsset("chimes");
    show();
    heard.take("ready");
    assertNull(audio.getLastAudioFocusRequest());
    view.sendMessage("play");
    await("a chime", () -> audio.getLastAudioFocusRequest() != null);
    await("its end", () -> audio.getLastAbandonedAudioFocusRequest() != null);
  }
}
