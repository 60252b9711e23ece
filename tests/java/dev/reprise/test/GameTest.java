package dev.reprise.test;

import android.app.Activity;
import android.app.Application;
import android.content.Intent;
import android.view.View;
import dev.reprise.GameLink;
import org.junit.After;
import org.junit.Before;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;

/** Runs the game of native/reporting_game.cpp in a RepriseActivity. */
public abstract class GameTest extends SdkTest {
  final Application application = RuntimeEnvironment.getApplication();
  final Heard heard = new Heard();
  ActivityController<StoreActivity> activity;

  @Before
  public void listen() {
    StoreActivity.heard = heard;
    Ndk.takeAudioCalls();
  }

  /** The game is the process's, so each test leaves it with nothing more to say. */
  @After
  public void finishActivity() {
    GameLink.sendMessage("last");
    activity.pause();
    heard.take("echo 4 last");
    GameLink.sendMessage("last");
    heard.take("echo 4 last");
    activity.get().finish();
    activity.stop().destroy();
  }

  String launch(Intent intent) {
    activity = Robolectric.buildActivity(StoreActivity.class, intent).setup();
    showWindow();
    return heard.take("start");
  }

  void launch() {
    launch(new Intent(application, StoreActivity.class));
    heard.take("resume");
  }

  void showWindow() {
    activity.get().surfaceCreated(new Screen(16, 16).holder());
    activity.windowFocusChanged(true);
  }

  /** What the system does at a back gesture, with predictive back on. */
  static void swipeBack(Activity shown) {
    View decor = shown.getWindow().getDecorView();
    decor.getViewRootImpl().getOnBackInvokedDispatcher().getTopCallback().onBackInvoked();
  }

  /** Whether the game runs, once it has caught up with all that it was told. */
  boolean runs() {
    idle();
    // The first answer comes through the event thread, behind the lifecycle's events.
    for (int i = 0; i < 2; i++) {
      GameLink.sendMessage("sync");
      heard.take("echo 4 sync");
    }
    return heard.lines.lastIndexOf("resume") >= heard.lines.lastIndexOf("suspend");
  }
}
