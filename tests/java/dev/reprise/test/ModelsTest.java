package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.graphics.Bitmap;
import android.graphics.Color;
import android.graphics.drawable.ColorDrawable;
import android.media.AudioManager;
import android.net.Uri;
import android.view.KeyEvent;
import android.view.View;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.FrameLayout;
import dev.reprise.Placement;
import dev.reprise.Playback;
import dev.reprise.RepriseModel;
import dev.reprise.RepriseView;
import dev.reprise.SoundOptions;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.Before;
import org.junit.Test;

/** Several models, textures, streams and sound in one view, and its manners as an Android view. */
public class ModelsTest extends SdkTest {
  private final Heard heard = new Heard();
  private FrameLayout page;
  private RepriseView view;

  @Before
  public void placeView() {
    page = emptyPage();
    view = place(page, new RepriseView(page.getContext()), 64, 64);
    view.setListener(heard);
  }

  private void leaveAndReturn() {
    page.removeView(view);
    page.addView(view, 64, 64);
  }

  @Test
  public void allThatWasSetComesBackInANewWindow() {
    view.loadAsset("body.glb");
    ByteBuffer bare = snapshotOf(view);
    RepriseModel top = view.addModel(Placement.WORN);
    top.loadAsset("jumper.glb");
    RepriseModel moves = view.addModel(Placement.UNSEEN);
    Heard ofMoves = new Heard();
    moves.setListener(ofMoves);
    moves.loadAsset("moves.glb");
    view.playAnimation("Wave", Playback.ONCE.from(moves).withSpeed(0));
    view.getModel().seekAnimation(0.7f);
    view.getModel().setPartVisible("Mouth", false);
    ByteBuffer dressed = snapshotOf(view);
    assertFalse(dressed.equals(bare));
    ofMoves.take("loaded [Idle, Wave]");
    assertEquals(1.4f, ofMoves.model.getDuration("Wave"), 0);
    assertEquals("Wave", view.getModel().getStatus().animation);
    assertEquals(0.7f, view.getModel().getStatus().animationTime, 0);

    leaveAndReturn();
    assertEquals(dressed, snapshotOf(view));
    top.loadAsset("Fox.glb");
    assertTrue(heard.take("error BAD_DATA").contains("Fox.glb: it is for another skeleton"));
    view.playAnimation("Wove");
    heard.take("error NOT_FOUND");
    assertEquals(dressed, snapshotOf(view));
    view.getModel().seekAnimation(0.7f);
    leaveAndReturn();
    assertEquals(dressed, snapshotOf(view));
    assertFalse(heard.lines.toString(), heard.lines.toString().contains("error"));

    view.removeModel(top);
    view.stopAnimation(0);
    view.getModel().setPartVisible("Mouth", true);
    assertEquals(bare, snapshotOf(view));
    assertNull(view.getModel().getStatus().animation);
  }

  @Test
  public void aBitmapReplacesATextureAndABadFileLeavesIt() {
    view.loadAsset("Fox.glb");
    view.stopAnimation(0);
    ByteBuffer orange = snapshotOf(view);
    Bitmap blue = Bitmap.createBitmap(4, 2, Bitmap.Config.RGB_565);
    blue.eraseColor(Color.BLUE);
    RepriseModel.Texture color = RepriseModel.Texture.BASE_COLOR;
    view.getModel().setTextureBitmap("fox_material", color, blue);
    ByteBuffer replaced = snapshotOf(view);
    int middle = 4 * (32 * 64 + 32);
    assertTrue((replaced.get(middle + 2) & 255) > 2 * (replaced.get(middle) & 255));
    leaveAndReturn();
    assertEquals(replaced, snapshotOf(view));

    view.getModel().setTextureAsset("fox_material", color, "hello.wav");
    assertTrue(heard.take("error").contains("hello.wav"));
    leaveAndReturn();
    assertEquals(replaced, snapshotOf(view));
    view.getModel().resetTexture("fox_material", color);
    assertEquals(orange, snapshotOf(view));
  }

  @Test
  public void thePosterStaysWhileAStreamIsReadAndSettingsWaitForIt() throws IOException {
    view.loadAsset("box.glb");
    view.stopAnimation(0);
    view.setVariant("Coral");
    ByteBuffer coral = snapshotOf(view);
    view.clearModel();

    Semaphore gate = new Semaphore(0);
    InputStream slow =
        new FileInputStream(new File(Ndk.ASSETS, "box.glb")) {
          @Override
          public int available() {
            gate.acquireUninterruptibly();
            return 0;
          }
        };
    view.setPoster(new ColorDrawable(Color.GRAY));
    view.loadStream(slow);
    view.stopAnimation(0);
    view.setVariant("Coral");
    Screen screen = Screen.under(view, 64, 64);
    await("a frame", () -> screen.frames() > 0);
    View poster = view.getChildAt(1);
    assertEquals(View.VISIBLE, poster.getVisibility());
    gate.release();
    heard.take("ready");
    assertEquals(View.INVISIBLE, poster.getVisibility());
    assertEquals(coral, snapshotOf(view));
    leaveAndReturn();
    assertEquals(View.VISIBLE, poster.getVisibility());
    assertEquals(coral, snapshotOf(view));
  }

  @Test
  public void aSnapshotWaitsForAStreamedGarmentAndAnEndedAnimationStaysEnded() throws IOException {
    view.loadAsset("body.glb");
    RepriseModel top = view.addModel(Placement.WORN);
    top.loadAsset("vest.glb");
    ByteBuffer dressed = snapshotOf(view);
    top.clear();
    top.loadStream(new FileInputStream(new File(Ndk.ASSETS, "vest.glb")));
    assertEquals(dressed, snapshotOf(view));

    view.removeModel(top);
    view.loadAsset("box.glb");
    view.playAnimation("Open", Playback.ONCE.withSpeed(10));
    Screen.under(view, 64, 64);
    heard.take("ended Open");
    ByteBuffer open = snapshotOf(view);
    leaveAndReturn();
    assertEquals(open, snapshotOf(view));
  }

  @Test
  public void aContentUriLoadsAndAMissingOneIsNamed() throws IOException {
    Uri uri = Uri.parse("content://shop/fox");
    shadowOf(view.getContext().getContentResolver())
        .registerInputStream(uri, new FileInputStream(new File(Ndk.ASSETS, "Fox.glb")));
    view.loadUri(uri);
    heard.take("loaded [Survey");
    view.loadUri(Uri.fromFile(new File(Ndk.ASSETS, "none.glb")));
    assertTrue(heard.take("error NOT_FOUND").contains("none.glb"));
  }

  @Test
  public void aSoundHoldsTheAudioFocusOnlyWhileItCanBeHeard() {
    var audio = shadowOf(view.getContext().getSystemService(AudioManager.class));
    view.loadAsset("body.glb");
    Screen.under(view, 64, 64);
    heard.take("ready");
    assertNull(audio.getLastAudioFocusRequest());
    view.playSoundAsset("hello.wav", SoundOptions.LOOP.withMorph("mouthOpen"));
    assertEquals(
        AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_MAY_DUCK,
        audio.getLastAudioFocusRequest().durationHint);
    await("a level", () -> view.getModel().getStatus().soundLevel > 0.3f);
    assertNull(audio.getLastAbandonedAudioFocusListener());
    assertNull(audio.getLastAbandonedAudioFocusRequest());
    view.playSoundAsset("hello.wav", SoundOptions.ONCE.withStart(0.8f));
    heard.take("sound ended");
    assertTrue(
        audio.getLastAbandonedAudioFocusListener() != null
            || audio.getLastAbandonedAudioFocusRequest() != null);
  }

  @Test
  public void talkBackAndAKeyboardTapAndTurnIt() {
    List<String> taps = new ArrayList<>();
    view.loadAsset("box.glb");
    view.stopAnimation(0);
    view.setContentDescription("A box");
    assertFalse(view.isFocusable());
    view.setOnTapListener(hit -> taps.add(hit == null ? "nothing" : hit.node));
    Screen.under(view, 64, 64);
    heard.take("ready");
    AccessibilityNodeInfo info = view.createAccessibilityNodeInfo();
    assertEquals("A box", String.valueOf(info.getContentDescription()));
    assertTrue(info.isClickable() && info.isFocusable());

    assertTrue(view.performAccessibilityAction(AccessibilityNodeInfo.ACTION_CLICK, null));
    assertTrue(view.requestFocusFromTouch());
    assertTrue(view.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, KeyEvent.KEYCODE_ENTER)));
    await("two taps", () -> taps.size() == 2);
    assertEquals(List.of("Base", "Base"), taps);

    int right = KeyEvent.KEYCODE_DPAD_RIGHT;
    assertFalse(view.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, right)));
    view.dispatchKeyEvent(
        new KeyEvent(0, 0, KeyEvent.ACTION_DOWN, right, 0, KeyEvent.META_SHIFT_ON));
    assertTrue(view.performAccessibilityAction(android.R.id.accessibilityActionScrollRight, null));
    assertEquals(45, view.getCamera().getYawDegrees(), 0.01);
  }
}
