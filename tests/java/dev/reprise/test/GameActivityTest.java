package dev.reprise.test;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.Instrumentation;
import android.app.KeyguardManager;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.graphics.Insets;
import android.graphics.Rect;
import android.media.AudioDeviceInfo;
import android.media.AudioManager;
import android.os.Build;
import android.os.Bundle;
import android.view.View;
import android.view.ViewRootImpl;
import android.view.ViewTreeObserver;
import android.view.Window;
import android.view.WindowInsets;
import dev.reprise.GameLink;
import dev.reprise.RepriseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.AudioDeviceInfoBuilder;
import org.robolectric.shadows.ShadowAudioManager;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** RepriseActivity and GameLink. */
public class GameActivityTest extends GameTest {
  @Implements(AudioManager.class)
  public static class PhoneAudio extends ShadowAudioManager {
    @Implementation
    protected String getProperty(String key) {
      return key.equals(AudioManager.PROPERTY_OUTPUT_SAMPLE_RATE) ? "44100" : "96";
    }
  }

  /** In place of a GameActivity, whose library is not on Maven Central. */
  public static class OtherKindOfActivity extends Activity {
    @Override
    protected void onCreate(Bundle savedState) {
      GameLink.attach(this).setMessageListener(this::onGameMessage);
      super.onCreate(savedState);
    }

    private void onGameMessage(String message) {
      StoreActivity.heard.onMessage("other " + message);
    }
  }

  /**
   * As Activity.recreate does it, where Robolectric's makes a new window: see ActivityThread's
   * handleRelaunchActivity, and PhoneWindow's constructor. No focus callback comes.
   */
  private void recreateInTheSameWindow() {
    StoreActivity old = activity.get();
    Window window = old.getWindow();
    View decor = window.getDecorView();
    Bundle saved = new Bundle();
    activity.pause().stop().saveInstanceState(saved);
    new Instrumentation().callActivityOnDestroy(old);
    window.clearContentView();

    activity = Robolectric.buildActivity(StoreActivity.class);
    Window next = activity.get().getWindow();
    ReflectionHelpers.setField(next, "mDecor", decor);
    ReflectionHelpers.setField(next, "mForceDecorInstall", true);
    ReflectionHelpers.setField(activity.get(), "mWindowAdded", true);
    if (Build.VERSION.SDK_INT >= 33) {
      ReflectionHelpers.callInstanceMethod(
          next,
          "onViewRootImplSet",
          ClassParameter.from(ViewRootImpl.class, decor.getViewRootImpl()));
    }
    activity.create(saved).start().resume();
    activity.get().surfaceCreated(new Screen(16, 16).holder());
  }

  private List<Object> windowListeners() {
    ViewTreeObserver observer = activity.get().getWindow().getDecorView().getViewTreeObserver();
    Object layout = ReflectionHelpers.getField(observer, "mOnGlobalLayoutListeners");
    List<Object> all = new ArrayList<>(ReflectionHelpers.<List<?>>getField(layout, "mData"));
    all.addAll(ReflectionHelpers.<List<?>>getField(observer, "mOnWindowFocusListeners"));
    return all;
  }

  @Test
  public void aKeptWindowHoldsNothingOfTheOldActivity() {
    launch();
    List<Object> old = windowListeners();
    assertTrue(old.contains(activity.get()));
    recreateInTheSameWindow();
    assertEquals(old.size(), windowListeners().size());
    assertTrue(Collections.disjoint(old, windowListeners()));
  }

  @Test
  public void inAKeptWindowTheGameRunsOnWithNoFocusCallback() {
    launch();
    Ndk.takeAudioCalls();
    recreateInTheSameWindow();
    assertTrue(runs());
    assertEquals("hints 44100 96;focus 1;", Ndk.takeAudioCalls());
  }

  @Test
  public void messagesReachTheGameAcrossAPauseAndARecreation() {
    GameLink.sendMessage("early"); // Before any activity exists.
    launch();
    heard.take("echo 5 early");
    activity.pause();
    CompletableFuture.runAsync(() -> GameLink.sendMessage("💎1")).join();

    Bundle saved = new Bundle();
    activity.stop().saveInstanceState(saved).destroy();
    GameLink.sendMessage("💎2");
    idle();
    activity = Robolectric.buildActivity(StoreActivity.class).setup(saved);
    showWindow();
    assertTrue(runs());
    heard.lines.removeIf(line -> !line.contains("💎") && !line.startsWith("start"));
    assertEquals(List.of("echo 5 💎1", "echo 5 💎2"), heard.lines);
    assertThrows(RepriseException.class, () -> GameLink.sendMessage("x".repeat((1 << 20) + 1)));
  }

  @Test
  public void launchArgumentsCountOnlyInADebuggableApp() {
    Intent intent =
        new Intent(application, StoreActivity.class).putExtra("args", "--game.level=🦊");
    application.getApplicationInfo().flags &= ~ApplicationInfo.FLAG_DEBUGGABLE;
    assertEquals("start -", launch(intent));
    finishActivity();
    application.getApplicationInfo().flags |= ApplicationInfo.FLAG_DEBUGGABLE;
    assertEquals("start 🦊", launch(intent));
  }

  @Test
  @Config(shadows = InputTest.Devices.class)
  public void theLinkListensForAPadThatGoesUntilItsActivityEnds() {
    launch();
    assertEquals(1, InputTest.Devices.listeners.size());
    InputTest.Devices.listeners.get(0).onInputDeviceRemoved(3);
    recreateInTheSameWindow();
    assertEquals(1, InputTest.Devices.listeners.size());
  }

  @Test
  public void trimLevelsReachTheGame() {
    launch();
    application.onTrimMemory(20);
    heard.take("trim 20");
  }

  @Test
  public void audioFocusAndTheDevicesRateReachTheGame() {
    ShadowAudioManager audio = shadowOf(application.getSystemService(AudioManager.class));
    launch();
    assertEquals("hints 44100 96;focus 1;", Ndk.takeAudioCalls());
    AudioManager.OnAudioFocusChangeListener listener = audio.getLastAudioFocusRequest().listener;
    listener.onAudioFocusChange(AudioManager.AUDIOFOCUS_LOSS_TRANSIENT_CAN_DUCK);
    listener.onAudioFocusChange(AudioManager.AUDIOFOCUS_LOSS);
    assertEquals("focus -3;focus -1;", Ndk.takeAudioCalls());
    assertNotNull(
        Build.VERSION.SDK_INT >= 26
            ? audio.getLastAbandonedAudioFocusRequest()
            : audio.getLastAbandonedAudioFocusListener());

    audio.setNextFocusRequestResponse(AudioManager.AUDIOFOCUS_REQUEST_FAILED);
    activity.pause().resume();
    assertEquals("focus -2;", Ndk.takeAudioCalls());
    activity.get().getGameLink().setTakesAudioFocus(false);
    activity.pause().resume();
    assertEquals("focus 1;", Ndk.takeAudioCalls());
  }

  @Test
  @Config(sdk = 35)
  public void onApi29AChangeOfHeadphonesReachesTheGame() {
    launch();
    ShadowAudioManager audio = shadowOf(application.getSystemService(AudioManager.class));
    AudioDeviceInfo headphones =
        AudioDeviceInfoBuilder.newBuilder().setType(AudioDeviceInfo.TYPE_WIRED_HEADPHONES).build();
    ActivityController<Activity> other =
        Robolectric.buildActivity(
            Activity.class, new Intent(application, OtherKindOfActivity.class));
    ReflectionHelpers.setStaticField(Build.VERSION.class, "SDK_INT", 29);
    GameLink link = GameLink.attach(other.get());
    ReflectionHelpers.setStaticField(Build.VERSION.class, "SDK_INT", 35);
    assertSame(link, GameLink.attach(other.get()));
    other.create();
    idle();
    assertFalse(Ndk.takeAudioCalls().contains("route"));

    audio.addOutputDevice(headphones, true);
    audio.removeOutputDevice(headphones, true);
    other.destroy();
    audio.addOutputDevice(headphones, true);
    idle();
    assertEquals("route;route;", Ndk.takeAudioCalls());
  }

  @Test
  public void resumedWithoutFocusTheGameRunsInSplitScreenButNotBehindTheKeyguard() {
    launch();
    KeyguardManager keyguard = application.getSystemService(KeyguardManager.class);
    shadowOf(activity.get()).setInMultiWindowMode(true);
    shadowOf(keyguard).setKeyguardLocked(true);
    activity.windowFocusChanged(false).pause().resume();
    assertFalse(runs());
    Ndk.takeAudioCalls();
    shadowOf(keyguard).setKeyguardLocked(false);
    application.sendBroadcast(new Intent(Intent.ACTION_USER_PRESENT));
    assertTrue(runs());
    assertEquals("focus 1;", Ndk.takeAudioCalls());
    activity.pause();
    shadowOf(keyguard).setKeyguardLocked(true);
    activity.resume();
    assertFalse(runs());
    shadowOf(keyguard).setKeyguardLocked(false);
    shadowOf(activity.get()).setInMultiWindowMode(false);
    activity.pause().resume();
    assertFalse(runs());
  }

  @Test
  @Config(sdk = 35)
  public void predictiveBackReachesTheGame() {
    application.getApplicationInfo().setEnableOnBackInvokedCallback(true);
    launch();
    swipeBack(activity.get());
    heard.take("back");
    recreateInTheSameWindow();
    activity.windowFocusChanged(true);
    assertTrue(runs());
    swipeBack(activity.get());
    heard.take("back");
    assertFalse(activity.get().isFinishing());
  }

  @Test
  public void insetsReachTheGame() {
    launch();
    View decor = activity.get().getWindow().getDecorView();
    WindowInsets insets;
    if (Build.VERSION.SDK_INT >= 30) {
      insets =
          new WindowInsets.Builder()
              .setInsets(WindowInsets.Type.displayCutout(), Insets.of(0, 3, 0, 0))
              .setInsets(WindowInsets.Type.navigationBars(), Insets.of(0, 0, 0, 2))
              .setInsets(WindowInsets.Type.ime(), Insets.of(0, 0, 0, 7))
              .build();
    } else {
      insets = new WindowInsets(new Rect(0, 3, 0, 7));
      ReflectionHelpers.setField(insets, "mStableInsets", new Rect(0, 3, 0, 2));
    }
    ReflectionHelpers.setField(decor.getViewRootImpl(), "mLastWindowInsets", insets);
    decor.getViewTreeObserver().dispatchOnGlobalLayout();
    heard.take("view 1 top 3 bottom 2 keyboard 7");
  }

  @Test
  public void theLinkAttachesToAnyActivityAndEndsWithIt() {
    launch();
    ActivityController<OtherKindOfActivity> other =
        Robolectric.buildActivity(OtherKindOfActivity.class).setup();
    GameLink.sendMessage("a");
    heard.take("other echo 1 a");
    other.pause().stop().destroy();
    GameLink.sendMessage("b");
    heard.take("echo 1 b");
  }
}
