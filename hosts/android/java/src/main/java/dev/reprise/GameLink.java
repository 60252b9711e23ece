package dev.reprise;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.app.Activity;
import android.app.Application;
import android.app.KeyguardManager;
import android.app.NativeActivity;
import android.content.BroadcastReceiver;
import android.content.ComponentCallbacks2;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.media.AudioAttributes;
import android.media.AudioManager;
import android.os.Build;
import android.os.Bundle;
import android.view.ViewTreeObserver;
import android.view.ViewTreeObserver.OnGlobalLayoutListener;
import android.view.ViewTreeObserver.OnWindowFocusChangeListener;
import android.view.WindowInsets;
import android.window.OnBackInvokedCallback;
import android.window.OnBackInvokedDispatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a native game what only Java is told, and carries messages both ways. {@link
 * RepriseActivity} has one; a GameActivity calls {@link #attach}. It ends with its activity. Call
 * it on the main thread, except for {@link #sendMessage}.
 */
public final class GameLink {
  /** The intent's extra that holds launch arguments. Only a debuggable app reads it. */
  public static final String EXTRA_ARGUMENTS = "args";

  // The last is the one that was created or resumed last, whose activity owns the game.
  private static final List<GameLink> links = new ArrayList<>();

  private final Activity activity;
  private final AudioFocus audioFocus;
  private final AudioRoute audioRoute;
  private final GamepadWatcher gamepads;
  private final ComponentCallbacks2 trimCallbacks = new TrimCallbacks(this::trimMemory);
  private final BroadcastReceiver unlocked =
      new BroadcastReceiver() {
        @Override
        public void onReceive(Context context, Intent intent) {
          tellVisibility();
          requestAudioFocus(); // In split screen the other app may get the window focus.
        }
      };
  // New insets and a new window mode both bring a layout, so no listener of the app's is replaced.
  private final OnGlobalLayoutListener layoutListener = this::onLayout;
  private final OnWindowFocusChangeListener focusListener = this::onFocus;
  private @Nullable Consumer<String> messageListener;
  private boolean takesAudioFocus = true;
  private @Nullable PredictiveBack back;
  private boolean watchesWindow;
  private boolean resumed;
  private boolean wasInMultiWindow;
  private int[] toldInsets = {};

  /**
   * Call this in onCreate, before the superclass's. It loads the library that the activity's {@code
   * android.app.lib_name} names. A second call returns the same link.
   */
  public static GameLink attach(Activity activity) {
    Checks.onMainThread();
    for (GameLink link : links) {
      if (link.activity == activity) return link;
    }
    System.loadLibrary(metaDataOf(activity).getString(NativeActivity.META_DATA_LIB_NAME, "main"));
    return new GameLink(activity);
  }

  /**
   * Any thread, at any time. The game gets it once and in order: also while paused, and otherwise
   * when it next starts in this process.
   *
   * @throws RepriseException if it exceeds 1 MiB, or 4 MiB are waiting
   */
  public static void sendMessage(String message) {
    GameMessages.send(message);
  }

  private GameLink(Activity activity) {
    this.activity = activity;
    gamepads = new GamepadWatcher(activity);
    gamepads.watch();
    audioFocus =
        new AudioFocus(
            activity,
            AudioManager.AUDIOFOCUS_GAIN,
            AudioAttributes.USAGE_GAME,
            GameNative::audioFocus);
    audioFocus.tellDeviceRate();
    audioRoute = new AudioRoute(activity, this::tellAudioRoute);
    audioRoute.watch();
    GameNative.setArguments((launchArguments() + '\0').getBytes(UTF_8));
    GameMessages.connect();
    takeGame();
    Application application = activity.getApplication();
    new Lifecycle().watch();
    application.registerComponentCallbacks(trimCallbacks);
    application.registerReceiver(unlocked, new IntentFilter(Intent.ACTION_USER_PRESENT));
  }

  /** Gets the game's messages, once and in order. They wait while no activity listens. */
  public void setMessageListener(@Nullable Consumer<String> listener) {
    Checks.onMainThread();
    messageListener = listener;
    routeMessages();
  }

  /** Call this from the activity's onNewIntent. The game gets the intent's link, if it has one. */
  public void onNewIntent(Intent intent) {
    Checks.onMainThread();
    String link = intent.getDataString();
    if (link == null || (intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0) {
      return;
    }
    GameNative.openLink((link + '\0').getBytes(UTF_8));
  }

  /** With false, other apps' music plays on under the game, which no phone call then silences. */
  public void setTakesAudioFocus(boolean takes) {
    Checks.onMainThread();
    takesAudioFocus = takes;
    if (takes) {
      requestAudioFocus();
    } else {
      audioFocus.abandon();
      GameNative.audioFocus(AudioManager.AUDIOFOCUS_GAIN);
    }
  }

  @SuppressWarnings("deprecation") // The form with ComponentInfoFlags needs API 33.
  static Bundle metaDataOf(Activity activity) {
    try {
      Bundle data =
          activity
              .getPackageManager()
              .getActivityInfo(activity.getComponentName(), PackageManager.GET_META_DATA)
              .metaData;
      return data == null ? Bundle.EMPTY : data;
    } catch (PackageManager.NameNotFoundException absent) {
      throw new IllegalStateException("the manifest lacks " + activity.getComponentName(), absent);
    }
  }

  private static void routeMessages() {
    GameMessages.INBOX.setReader(
        links.isEmpty() ? null : links.get(links.size() - 1).messageListener);
    EngineEvents.MAIN.post(GameMessages.INBOX::deliver);
  }

  // Any app can start an exported activity, with any extras.
  private String launchArguments() {
    if ((activity.getApplicationInfo().flags & ApplicationInfo.FLAG_DEBUGGABLE) == 0) return "";
    String arguments = activity.getIntent().getStringExtra(EXTRA_ARGUMENTS);
    return arguments == null ? "" : arguments;
  }

  private void takeGame() {
    links.remove(this);
    links.add(this);
    routeMessages();
  }

  private boolean ownsGame() {
    return !links.isEmpty() && links.get(links.size() - 1) == this;
  }

  // GameActivity passes on trim levels and insets by itself.
  private boolean speaksForNativeActivity() {
    return ownsGame() && activity instanceof NativeActivity;
  }

  private void trimMemory(int level) {
    if (speaksForNativeActivity()) GameNative.trimMemory(level);
  }

  private void tellAudioRoute() {
    if (ownsGame()) GameNative.audioRouteChanged();
  }

  private void requestAudioFocus() {
    if (resumed && takesAudioFocus && !keyguardShows()) audioFocus.request();
  }

  private boolean keyguardShows() {
    return activity.getSystemService(KeyguardManager.class).isKeyguardLocked()
        && !activity.hasWindowFocus();
  }

  private void tellVisibility() {
    if (!ownsGame()) return;
    wasInMultiWindow = activity.isInMultiWindowMode();
    GameNative.setVisibleWithoutFocus(resumed && wasInMultiWindow && !keyguardShows());
  }

  private void tellInsets() {
    WindowInsets insets = activity.getWindow().getDecorView().getRootWindowInsets();
    if (insets == null || !speaksForNativeActivity()) return;
    int[] sides = WindowInsetsReader.read(insets);
    if (!Arrays.equals(sides, toldInsets)) GameNative.setInsets(sides);
    toldInsets = sides;
  }

  private void onLayout() {
    tellInsets();
    if (activity.isInMultiWindowMode() != wasInMultiWindow) tellVisibility();
  }

  private void onFocus(boolean focused) {
    tellVisibility();
    if (focused) requestAudioFocus();
  }

  private void watchWindow() {
    watchesWindow = true;
    ViewTreeObserver observer = activity.getWindow().getDecorView().getViewTreeObserver();
    observer.addOnGlobalLayoutListener(layoutListener);
    observer.addOnWindowFocusChangeListener(focusListener);
    if (Build.VERSION.SDK_INT >= 33) back = new PredictiveBack(activity);
  }

  // A recreated activity takes over this one's window, with every listener that is left on it.
  private void stopWatchingWindow() {
    ViewTreeObserver observer = activity.getWindow().getDecorView().getViewTreeObserver();
    observer.removeOnGlobalLayoutListener(layoutListener);
    observer.removeOnWindowFocusChangeListener(focusListener);
    // NativeActivity and GameActivity add themselves, and never leave.
    if (activity instanceof OnGlobalLayoutListener) {
      observer.removeOnGlobalLayoutListener((OnGlobalLayoutListener) activity);
    }
    if (back != null) back.unregister();
  }

  /**
   * With predictive back on, the Back key no longer reaches the input queue. This is a class apart
   * so that older systems never load the types that it names.
   */
  private static final class PredictiveBack {
    private final OnBackInvokedCallback callback = GameNative::back;
    private final OnBackInvokedDispatcher dispatcher;

    PredictiveBack(Activity activity) {
      dispatcher = activity.getOnBackInvokedDispatcher();
      dispatcher.registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, callback);
    }

    void unregister() {
      dispatcher.unregisterOnBackInvokedCallback(callback);
    }
  }

  private final class Lifecycle extends ActivityWatcher {
    Lifecycle() {
      super(activity);
    }

    @Override
    void onStart() {
      if (!watchesWindow) watchWindow();
    }

    @Override
    void onResume() {
      resumed = true;
      takeGame();
      requestAudioFocus();
      // The native side has yet to hear of this resume, and would apply these to another activity.
      EngineEvents.MAIN.post(
          () -> {
            toldInsets = new int[0];
            tellInsets();
            tellVisibility();
          });
    }

    @Override
    void onPause() {
      resumed = false;
      audioFocus.abandon();
      tellVisibility(); // The next resume may come behind the keyguard.
    }

    @Override
    void onDestroy() {
      links.remove(GameLink.this);
      stopWatching();
      if (watchesWindow) stopWatchingWindow();
      audioRoute.stopWatching();
      gamepads.stopWatching();
      routeMessages();
      Application application = activity.getApplication();
      application.unregisterComponentCallbacks(trimCallbacks);
      application.unregisterReceiver(unlocked);
    }
  }
}
