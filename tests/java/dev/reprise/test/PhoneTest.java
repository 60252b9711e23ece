package dev.reprise.test;

import static android.view.WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON;
import static android.view.WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.Manifest;
import android.app.NotificationManager;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.graphics.Rect;
import android.media.AudioAttributes;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.LocaleList;
import android.os.VibrationAttributes;
import android.os.VibrationEffect;
import android.os.Vibrator;
import android.os.vibrator.PrebakedSegment;
import android.text.SpannedString;
import android.view.View;
import android.view.Window;
import android.view.WindowInsets;
import android.view.WindowInsetsController;
import dev.reprise.GameLink;
import java.util.List;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.shadows.ShadowVibrator;
import org.robolectric.util.ReflectionHelpers;

/** The phone's services, against Android's own classes. See tests/android/phone_commands.h. */
public class PhoneTest extends GameTest {
  private final int api = Build.VERSION.SDK_INT;

  private String answerTo(String command) {
    GameLink.sendMessage("phone " + command);
    String name = command.replaceFirst(" .*", "") + ": ";
    return heard.take(name).substring(name.length());
  }

  private void obeys(String command) {
    assertEquals(command, "ok", answerTo(command));
  }

  private void recreate() {
    Bundle saved = new Bundle();
    Intent intent = activity.get().getIntent();
    activity.pause().stop().saveInstanceState(saved);
    ReflectionHelpers.setField(activity.get(), "mChangingConfigurations", true);
    activity.destroy();
    activity = Robolectric.buildActivity(StoreActivity.class, intent).setup(saved);
    showWindow();
  }

  @SuppressWarnings("deprecation") // The flags are all that API 24 has.
  private boolean hidesBars() {
    View decor = activity.get().getWindow().getDecorView();
    if (api < 30) {
      int flags =
          View.SYSTEM_UI_FLAG_IMMERSIVE_STICKY
              | View.SYSTEM_UI_FLAG_FULLSCREEN
              | View.SYSTEM_UI_FLAG_HIDE_NAVIGATION;
      return (decor.getSystemUiVisibility() & flags) == flags;
    }
    WindowInsetsController bars = decor.getWindowInsetsController();
    int types = WindowInsets.Type.statusBars() | WindowInsets.Type.navigationBars();
    return (bars.getRequestedVisibleTypes() & types) == 0
        && bars.getSystemBarsBehavior()
            == WindowInsetsController.BEHAVIOR_SHOW_TRANSIENT_BARS_BY_SWIPE;
  }

  private long lengthOf(ShadowVibrator motor) {
    return api < 31 ? motor.getMilliseconds() : motor.getPattern()[0];
  }

  private boolean keepsScreenOn() {
    return (activity.get().getWindow().getAttributes().flags & FLAG_KEEP_SCREEN_ON) != 0;
  }

  @Test
  public void theWindowIsAsTheGameSetItAlsoAfterARecreation() {
    launch();
    assertFalse(hidesBars() || keepsScreenOn());
    assertEquals(api >= 28, answerTo("cutout 1").equals("ok"));
    assertEquals(api >= 29, answerTo("gestures 1 2 3 4").equals("ok"));
    obeys("immersive 1");
    obeys("screen_on 1");
    obeys("orientation 2");
    for (int turn = 0; turn < 2; turn++) {
      await(
          "landscape",
          () ->
              activity.get().getRequestedOrientation()
                  == ActivityInfo.SCREEN_ORIENTATION_USER_LANDSCAPE);
      assertTrue(hidesBars());
      assertTrue(keepsScreenOn());
      if (api >= 30) {
        Window window = activity.get().getWindow();
        assertEquals(
            LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS, window.getAttributes().layoutInDisplayCutoutMode);
        assertEquals(List.of(new Rect(1, 2, 4, 6)), window.getSystemGestureExclusionRects());
      }
      recreate();
    }
    obeys("immersive 0");
    obeys("screen_on 0");
    await("the bars and the screen's timeout", () -> !hidesBars() && !keepsScreenOn());
  }

  @Test
  public void aPauseCancelsAVibration() {
    shadowOf(application).grantPermissions(Manifest.permission.VIBRATE);
    ShadowVibrator motor = shadowOf(application.getSystemService(Vibrator.class));
    launch();
    if (api >= 31) {
      obeys("haptic 2");
      List<PrebakedSegment> played =
          ReflectionHelpers.getStaticField(ShadowVibrator.class, "vibrationEffectSegments");
      await("a click", () -> !played.isEmpty());
      assertEquals(VibrationEffect.EFFECT_HEAVY_CLICK, played.get(0).getEffectId());
    }
    obeys("vibrate 9000 50");
    await("a vibration", () -> motor.isVibrating() && lengthOf(motor) == 9000);
    if (api >= 33) {
      VibrationAttributes used =
          (VibrationAttributes) motor.getVibrationAttributesFromLastVibration();
      assertEquals(AudioAttributes.USAGE_GAME, used.getAudioUsage());
    }
    activity.pause();
    assertTrue(motor.isCancelled());
    activity.resume();
  }

  @Test
  public void linksComeAtLaunchAndInNewIntentsButNotAtARecreation() {
    launch(new Intent(Intent.ACTION_VIEW, Uri.parse("game:李😀"), application, StoreActivity.class));
    obeys("links");
    assertEquals("link game:李😀", heard.take("link "));
    recreate();
    activity.newIntent(new Intent(Intent.ACTION_MAIN));
    activity.newIntent(
        new Intent(Intent.ACTION_VIEW, Uri.parse("game:old"))
            .addFlags(Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY));
    activity.newIntent(new Intent(Intent.ACTION_VIEW, Uri.parse("https://example.org/2")));
    assertEquals("link https://example.org/2", heard.take("link "));
  }

  @Test
  public void aUrlOpensOnlyInAnAppThatTakesIt() {
    launch();
    obeys("open HTTPS://example.org/a");
    assertEquals("open done: ok", heard.take("open done"));
    Intent sent = shadowOf(application).getNextStartedActivity();
    assertEquals(Intent.ACTION_VIEW, sent.getAction());
    assertEquals("https://example.org/a", sent.getDataString());
    assertTrue(sent.hasCategory(Intent.CATEGORY_BROWSABLE));
    shadowOf(application).checkActivities(true);
    obeys("open nobody:home");
    heard.take("open done: error 3");
  }

  @Test
  public void theClipboardCarriesAnyText() {
    ClipboardManager clipboard = application.getSystemService(ClipboardManager.class);
    launch();
    obeys("paste");
    assertEquals("pasted ''", heard.take("pasted"));
    obeys("copy 李明😀");
    await("a clip", clipboard::hasPrimaryClip);
    assertEquals("李明😀", clipboard.getPrimaryClip().getItemAt(0).getText().toString());
    clipboard.setPrimaryClip(ClipData.newPlainText("", new SpannedString("مرحبا🎮")));
    obeys("paste");
    assertEquals("pasted 'مرحبا🎮'", heard.take("pasted"));
  }

  @Test
  @SuppressWarnings("deprecation") // It is how a test changes the configuration in place.
  public void aChangeOfLanguageIsTold() {
    launch();
    obeys("locales");
    assertEquals("locales en-US choose en", heard.take("locales "));
    Resources resources = activity.get().getResources();
    Configuration next = new Configuration(resources.getConfiguration());
    next.setLocales(LocaleList.forLanguageTags("zh-Hans-CN,ar-EG"));
    resources.updateConfiguration(next, null);
    activity.get().onConfigurationChanged(next);
    assertEquals("locales zh-Hans-CN ar-EG choose zh-Hans", heard.take("locales "));
  }

  @Test
  public void aPermissionIsAskedForAndAnsweredAfterItsDialog() {
    launch();
    for (boolean grants : new boolean[] {false, true}) {
      Object earlier = shadowOf(activity.get()).getLastRequestedPermission();
      obeys("ask " + Manifest.permission.CAMERA);
      await("a request", () -> shadowOf(activity.get()).getLastRequestedPermission() != earlier);
      assertArrayEquals(
          new String[] {Manifest.permission.CAMERA},
          shadowOf(activity.get()).getLastRequestedPermission().requestedPermissions);
      activity.pause();
      if (grants) shadowOf(application).grantPermissions(Manifest.permission.CAMERA);
      activity.resume();
      heard.take(grants ? "ask done: ok" : "ask done: error 11");
    }
    shadowOf(application.getSystemService(NotificationManager.class)).setNotificationsEnabled(true);
    obeys("has android.permission.POST_NOTIFICATIONS");
    heard.take(api < 33 ? "has it" : "lacks it");
  }

  @Test
  public void aSensorIsReadOnTheMainLooper() {
    launch();
    obeys("sensor 1 100");
    assertEquals("sensor 1 reads 0 0 9.81 afresh", heard.take("sensor 1"));
  }
}
