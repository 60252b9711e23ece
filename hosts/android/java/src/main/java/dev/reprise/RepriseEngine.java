package dev.reprise;

import android.content.ComponentCallbacks2;
import android.content.Context;
import android.util.Log;
import android.util.SparseArray;
import dev.reprise.RepriseException.Code;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An engine, whose GPU device and threads all its views share. It outlives views and activities,
 * and keeps only the application's Context.
 *
 * <p>Call it on the main thread, where its callbacks come too; {@link #sendMessage} and the getters
 * work on any. After {@link #close}, all but that and {@link #getState} throw {@link
 * IllegalStateException}.
 */
public final class RepriseEngine implements AutoCloseable {
  public enum State {
    CREATED,
    /** Ticks and draws. */
    ACTIVE,
    /** Paused, or with no visible view: loaded, and asleep. */
    INACTIVE,
    /** Has quit, and holds next to nothing. */
    DORMANT,
    DESTROYED
  }

  public interface Listener {
    /** That state has been fully reached. */
    default void onStateChanged(State state) {}

    /** A failed start, which leaves the engine dormant, or a GPU that cannot draw. */
    default void onError(RepriseException error) {}

    /** From a game of the app's own, once and in order. Messages wait for a listener. */
    default void onMessage(String message) {}
  }

  public static final class Options {
    private String arguments = "";
    private @Nullable String gameLibrary;
    private long quitDelayMillis = -1;

    public Options() {}

    /** Settings, as in {@code "--gpu=vulkan"}. */
    public Options setArguments(String arguments) {
      this.arguments = Objects.requireNonNull(arguments);
      return this;
    }

    /** Runs the REPRISE_EMBEDDED_APP of this native library in place of the built-in viewer. */
    public Options setGameLibrary(String name) {
      gameLibrary = Objects.requireNonNull(name);
      return this;
    }

    /**
     * Quits this long after its last view has left its window, or after a preload has failed or
     * been cleared while it has no view. By default it never does.
     */
    public Options setQuitWhenUnused(long delayMillis) {
      Checks.require(delayMillis >= 0, "the delay must be zero or more");
      quitDelayMillis = delayMillis;
      return this;
    }
  }

  // Long enough to outlast the recreation of an activity.
  private static final long SHARED_QUIT_DELAY_MILLIS = 3000;
  private static @Nullable RepriseEngine shared;

  final long handle;
  final boolean runsViewer;
  final Inbox inbox = new Inbox(this::refuseMessages);
  final SparseArray<NativeView> views = new SparseArray<>();
  final SoundFocus soundFocus;

  private final Context application;
  private final long quitDelayMillis;
  private final List<ViewContent> shown = new ArrayList<>(); // In the order that they came.
  private final Runnable quitUnused = this::quit;
  private final ComponentCallbacks2 trimCallbacks = new TrimCallbacks(this::trimMemory);
  private @Nullable Listener listener;
  private @Nullable Preload preload;
  private volatile State state = State.CREATED;
  private volatile boolean closed;

  /**
   * The engine of every view that is given no other. It quits three seconds after its last view has
   * left its window. Once it is closed, this makes another.
   */
  public static RepriseEngine getShared(Context context) {
    Checks.onMainThread();
    if (shared == null) {
      shared =
          new RepriseEngine(context, new Options().setQuitWhenUnused(SHARED_QUIT_DELAY_MILLIS));
    }
    return shared;
  }

  public RepriseEngine(Context context) {
    this(context, new Options());
  }

  public RepriseEngine(Context context, Options options) {
    Checks.onMainThread();
    application = context.getApplicationContext();
    quitDelayMillis = options.quitDelayMillis;
    runsViewer = options.gameLibrary == null;
    handle =
        Native.create_engine(
            new EngineEvents(this),
            application.getAssets(),
            new File(application.getCacheDir(), "reprise").getPath(),
            new File(application.getFilesDir(), "reprise").getPath(),
            Checks.name(options.arguments),
            options.gameLibrary == null ? 0 : findGame(options.gameLibrary));
    soundFocus =
        new SoundFocus(application, focus -> Native.reprise_set_audio_focus(handle, focus));
    application.registerComponentCallbacks(trimCallbacks);
  }

  private void refuseMessages(boolean refuse) {
    try {
      Native.reprise_refuse_messages(handle, refuse ? 1 : 0);
    } catch (RepriseException e) {
      if (!closed) throw e;
    }
  }

  /** Set it to null before its activity goes, if the engine lives longer. */
  public void setListener(@Nullable Listener listener) {
    checkUsable();
    this.listener = listener;
    inbox.setReader(listener == null ? null : listener::onMessage);
    EngineEvents.MAIN.post(inbox::deliver);
  }

  /** The last state that was fully reached. */
  public State getState() {
    return closed ? State.DESTROYED : state;
  }

  /**
   * Starts the engine, as does a view that joins a window. Like the next four methods, it returns
   * at once: with false, and having changed nothing, if the call is out of place.
   */
  public boolean activate() {
    checkUsable();
    return accepted(Native::reprise_activate, true);
  }

  /** Stops every view until {@link #resume}. Views that cannot be seen stop by themselves. */
  public boolean pause() {
    checkUsable();
    return accepted(Native::reprise_pause, false);
  }

  public boolean resume() {
    checkUsable();
    return accepted(Native::reprise_resume, true);
  }

  /** Gives back the GPU device, the models and the threads. Views remember what they show. */
  public boolean quit() {
    checkUsable();
    if (!accepted(Native::reprise_quit, false)) return false;
    dropPreload();
    return true;
  }

  /** Comes back from {@link #quit}, as the engine also does when a view joins a window. */
  public boolean reenter() {
    checkUsable();
    return accepted(Native::reprise_reenter, true);
  }

  /**
   * Starts the engine and loads a model, which a view that asks for the same one then shows at
   * once. It is held until the next preload, {@link #clearPreload} or {@link #quit}.
   */
  public void preloadAsset(String path, Callback<ModelInfo> callback) {
    preload(ModelSource.asset(path), callback);
  }

  /** As {@link #preloadAsset}. */
  public void preloadFile(File file, Callback<ModelInfo> callback) {
    preload(ModelSource.file(file, null), callback);
  }

  /** As {@link #preloadAsset}, for {@link RepriseView#loadFile(File, File)}. */
  public void preloadFile(File file, File root, Callback<ModelInfo> callback) {
    preload(ModelSource.file(file, Objects.requireNonNull(root, "root")), callback);
  }

  public void clearPreload() {
    checkUsable();
    if (preload == null) return;
    dropPreload();
    quitLaterIfUnused();
  }

  /**
   * The game gets it once and in order.
   *
   * @throws RepriseException if the engine is not started, too many wait, or it exceeds 1 MiB
   */
  public void sendMessage(String message) {
    checkOpen();
    Native.send_message(handle, Objects.requireNonNull(message, "message"));
  }

  public MemoryFigures getMemory() {
    checkOpen();
    return new MemoryFigures(Native.reprise_get_memory(handle));
  }

  /** Waits only for its views' surfaces. The listener's last call is for {@code DESTROYED}. */
  @Override
  public void close() {
    Checks.onMainThread();
    if (closed) return;
    while (views.size() > 0) views.valueAt(0).owner.onEngineClosing();
    closed = true;
    if (shared == this) shared = null;
    EngineEvents.MAIN.removeCallbacks(quitUnused);
    application.unregisterComponentCallbacks(trimCallbacks);
    Native.reprise_destroy_async(handle);
  }

  boolean isClosed() {
    return closed;
  }

  void checkUsable() {
    Checks.onMainThread();
    checkOpen();
  }

  /** A game of the app's own draws to the main view, so the oldest view has that. */
  void addShownView(ViewContent content) {
    int id = !runsViewer && shown.isEmpty() ? Native.MAIN_VIEW : Native.reprise_add_view(handle);
    shown.add(content);
    start();
    content.bind(new NativeView(this, id, content));
  }

  void onViewLeft(ViewContent content, NativeView view) {
    shown.remove(content);
    // A new activity's or fragment's view often joins its window before the old one has left.
    if (view.id == Native.MAIN_VIEW && !shown.isEmpty()) {
      ViewContent next = shown.get(0);
      next.unbind();
      next.bind(new NativeView(this, Native.MAIN_VIEW, next));
    }
    quitLaterIfUnused();
  }

  void onState(State reached) {
    state = reached;
    if (listener != null) listener.onStateChanged(reached);
    if (reached == State.DESTROYED) {
      listener = null;
      inbox.setReader(null);
    }
  }

  void onError(RepriseException error) {
    if (listener == null && views.size() == 0) Log.e(Checks.LOG_TAG, "the engine failed", error);
    for (int i = 0; i < views.size(); i++) {
      if (!(views.valueAt(i).owner instanceof ModelContent)) views.valueAt(i).report(error);
    }
    if (listener != null) listener.onError(error);
  }

  private static long findGame(String library) {
    Native.load(); // The game's library links to it.
    System.loadLibrary(library);
    long game = Native.find_app(System.mapLibraryName(library));
    if (game != 0) return game;
    throw new RepriseException(Code.NOT_FOUND, library + ": it has no REPRISE_EMBEDDED_APP");
  }

  private boolean accepted(LongConsumer call, boolean runs) {
    try {
      call.accept(handle);
      soundFocus.setRunning(runs);
      return true;
    } catch (RepriseException error) {
      if (error.getCode() == Code.WRONG_STATE) return false;
      throw error;
    }
  }

  private void checkOpen() {
    if (closed) throw new IllegalStateException("the RepriseEngine is closed");
  }

  private void start() {
    EngineEvents.MAIN.removeCallbacks(quitUnused);
    if (!activate()) reenter();
  }

  private void quitLaterIfUnused() {
    if (!shown.isEmpty() || quitDelayMillis < 0) return;
    EngineEvents.MAIN.removeCallbacks(quitUnused);
    EngineEvents.MAIN.postDelayed(quitUnused, quitDelayMillis);
  }

  private void trimMemory(int level) {
    try {
      Native.reprise_trim_memory(handle, level);
    } catch (RepriseException error) {
      onError(error);
    }
  }

  private void preload(ModelSource model, Callback<ModelInfo> callback) {
    checkUsable();
    Objects.requireNonNull(callback, "callback");
    dropPreload();
    preload = new Preload(callback);
    preload.view.open(model);
    start();
  }

  private void dropPreload() {
    Preload dropped = preload;
    if (dropped == null) return;
    preload = null;
    dropped.view.remove();
    dropped.onError(new RepriseException(Code.CANCELLED, "the preload was cancelled"));
  }

  /** A view with no surface, whose model other views share. */
  private final class Preload implements NativeView.Owner, RepriseView.Listener {
    final NativeView view;
    private @Nullable Callback<ModelInfo> callback;

    Preload(Callback<ModelInfo> callback) {
      this.callback = callback;
      view = new NativeView(RepriseEngine.this, Native.reprise_add_view(handle), this);
    }

    @Override
    public RepriseView.Listener listener() {
      return this;
    }

    @Override
    public void onEngineClosing() {
      dropPreload();
    }

    @Override
    public void onLoaded(ModelInfo model) {
      Callback<ModelInfo> waiting = callback;
      callback = null;
      if (waiting != null) waiting.onResult(model);
    }

    @Override
    public void onError(RepriseException error) {
      if (callback == null) return;
      Reply.fail(callback, error);
      callback = null;
      if (preload == this) clearPreload();
    }
  }
}
