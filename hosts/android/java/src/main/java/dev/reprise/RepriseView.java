package dev.reprise;

import android.content.Context;
import android.content.res.TypedArray;
import android.graphics.Bitmap;
import android.graphics.drawable.Drawable;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcelable;
import android.util.AttributeSet;
import android.util.Log;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.accessibility.AccessibilityNodeInfo;
import android.widget.FrameLayout;
import android.widget.ImageView;
import dev.reprise.RepriseException.Code;
import java.io.File;
import java.io.InputStream;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a glTF model, or runs a Lua package, which loads by the same calls. It draws only while it
 * can be seen, and holds nothing native while it is in no window, so it needs no lifecycle calls
 * and no release.
 *
 * <p>Call it on the main thread, at any time: what is set before the view or its model is ready
 * takes effect then. Once its engine is closed, calls throw {@link IllegalStateException}.
 */
public final class RepriseView extends FrameLayout {
  public enum SurfaceType {
    /** The cheaper one. If it is transparent, it lies above every other view. */
    SURFACE_VIEW,
    /** Clips, fades and layers like any other view, as a list needs. */
    TEXTURE_VIEW
  }

  /** Hears only of the model that was asked for last. */
  public interface Listener {
    /** From 0 to 1. */
    default void onProgress(float fraction) {}

    /** Comes at each load, also of one that failed before: in a new window, or on reenter. */
    default void onLoaded(ModelInfo model) {}

    /**
     * The whole of that model is on the screen, after a load, a resize or a return. It never comes
     * for the old model that a failed load leaves there.
     */
    default void onReady() {}

    /** Of one that was asked to play once. */
    default void onAnimationEnd(String name) {}

    /** Of one that was asked to loop. */
    default void onAnimationLoop(String name) {}

    /** Also after a failure, but not after another sound or a stop. */
    default void onSoundEnd() {}

    /** From the package that the view runs, once and in order. */
    default void onMessage(String message) {}

    /** With null if it has quit by itself. Otherwise onError follows. */
    default void onPackageEnd(@Nullable ScriptError error) {}

    /** A model that failed to load, a name that it lacks, or an engine that cannot draw. */
    default void onError(RepriseException error) {
      Log.e(Checks.LOG_TAG, "RepriseView: " + error.getMessage());
    }
  }

  @FunctionalInterface
  public interface OnTapListener {
    /** Gets what lies under the tap, or null for the background. */
    void onTap(@Nullable Hit hit);
  }

  private static final Listener LOGS_ERRORS = new Listener() {};
  private static final String SAVED_SUPER = "super";
  private static final String SAVED_YAW = "dev.reprise.yaw";
  private static final String SAVED_PITCH = "dev.reprise.pitch";
  private static final String SAVED_ZOOM = "dev.reprise.zoom";
  private static final String SAVED_PAN = "dev.reprise.pan";
  private static final String SAVED_STATE_KEY = "dev.reprise.stateKey";

  private final ViewContent content = new ViewContent(this, LOGS_ERRORS);
  private final RepriseModel model = new RepriseModel(this, content.own);
  private final TouchRouter touches = new TouchRouter(this, this::sendTouch);
  private final VisibilityTracker visibility = new VisibilityTracker(this, content::setVisible);

  private @Nullable RepriseEngine chosenEngine;
  private @Nullable RepriseEngine engine; // The one in use, or that was when it closed.
  private @Nullable OnTapListener tapListener;
  private boolean orbitEnabled = true;

  public RepriseView(Context context) {
    this(context, null);
  }

  public RepriseView(Context context, @Nullable AttributeSet attributes) {
    super(context, attributes);
    TypedArray xml = context.obtainStyledAttributes(attributes, R.styleable.RepriseView);
    try {
      if (xml.hasValue(R.styleable.RepriseView_repriseBackground)) {
        setSceneBackground(xml.getColor(R.styleable.RepriseView_repriseBackground, 0));
      }
      boolean transparent = xml.getBoolean(R.styleable.RepriseView_repriseTransparent, false);
      // A transparent SurfaceView would lie above the views that the layout puts in front of it.
      int surface = xml.getInt(R.styleable.RepriseView_repriseSurface, transparent ? 1 : 0);
      setSurfaceType(
          surface == 0 ? SurfaceType.SURFACE_VIEW : SurfaceType.TEXTURE_VIEW, transparent);
      orbitEnabled = xml.getBoolean(R.styleable.RepriseView_repriseOrbit, true);
      content.setPoster(xml.getDrawable(R.styleable.RepriseView_reprisePoster));
      String asset = xml.getString(R.styleable.RepriseView_repriseAsset);
      if (asset != null) loadAsset(asset);
      String animation = xml.getString(R.styleable.RepriseView_repriseAnimation);
      if (animation != null) playAnimation(animation);
    } finally {
      xml.recycle();
    }
  }

  /** By default, and with null, a view uses {@link RepriseEngine#getShared}. */
  public void setEngine(@Nullable RepriseEngine newEngine) {
    Checks.onMainThread();
    if (newEngine != null) newEngine.checkUsable();
    chosenEngine = newEngine;
    if (newEngine != null && newEngine == engine) return;
    content.leaveEngine();
    engine = newEngine;
    if (isAttachedToWindow()) bind();
  }

  /** A transparent view has no background, unless {@link #setSceneBackground} gives it one. */
  public void setSurfaceType(SurfaceType type, boolean transparent) {
    checkUsable();
    Objects.requireNonNull(type, "type");
    content.setSurfaceType(type == SurfaceType.TEXTURE_VIEW, transparent);
  }

  public void setListener(@Nullable Listener listener) {
    Checks.onMainThread();
    content.setListener(listener == null ? LOGS_ERRORS : listener);
  }

  /** The view's own, for which the methods from here to {@link #setVariant} are short. */
  public RepriseModel getModel() {
    return model;
  }

  public void loadAsset(String path) {
    model.loadAsset(path);
  }

  public void loadFile(File file) {
    model.loadFile(file);
  }

  public void loadFile(File file, File root) {
    model.loadFile(file, root);
  }

  public void loadBytes(byte[] bytes) {
    model.loadBytes(bytes);
  }

  public void loadUri(Uri uri) {
    model.loadUri(uri);
  }

  public void loadStream(InputStream stream) {
    model.loadStream(stream);
  }

  /**
   * As {@link #loadFile}, for a package whose saves belong to this id and not to its path. Give
   * each version of it the same id, and no other package.
   */
  public void loadPackage(String id, File folderOrZip) {
    checkUsable();
    content.own.setSource(ModelSource.file(folderOrZip, null).withPackageId(id));
  }

  /** The same, as {@link #loadBytes}, which gives a package no saves. */
  public void loadPackage(String id, byte[] zip) {
    checkUsable();
    content.own.setSource(ModelSource.bytes(zip).withPackageId(id));
  }

  /**
   * The package that was asked for last gets it once and in order, as soon as it runs.
   *
   * @throws RepriseException if too many wait
   */
  public void sendMessage(String message) {
    checkUsable();
    content.script.send(Objects.requireNonNull(message, "message"));
  }

  public void clearModel() {
    model.clear();
  }

  public void playAnimation(String name) {
    model.playAnimation(name);
  }

  public void playAnimation(String name, Playback playback) {
    model.playAnimation(name, playback);
  }

  public void stopAnimation(float fadeSeconds) {
    model.stopAnimation(fadeSeconds);
  }

  public void setMorphWeight(String name, float weight) {
    model.setMorphWeight(name, weight);
  }

  public void setMaterial(String name, MaterialFactors factors) {
    model.setMaterial(name, factors);
  }

  public void setVariant(String name) {
    model.setVariant(name);
  }

  /** Makes room for one more model, which then loads like the view's own. */
  public RepriseModel addModel(Placement placement) {
    checkUsable();
    return new RepriseModel(this, content.addModel(Objects.requireNonNull(placement, "placement")));
  }

  public void removeModel(RepriseModel added) {
    checkUsable();
    content.removeModel(added.content);
  }

  public void setCamera(ViewCamera camera) {
    moveCamera(camera, 0);
  }

  /** Eases there. */
  public void moveCamera(ViewCamera camera, float seconds) {
    checkUsable();
    Objects.requireNonNull(camera, "camera");
    content.moveCamera(camera, Checks.notNegative(seconds, "seconds"));
  }

  /** Pans and zooms until that node fills the view. The angles stay. */
  public void focusOnPart(String name, float seconds) {
    checkUsable();
    content.focusOnPart(Checks.name(name), Checks.notNegative(seconds, "seconds"));
  }

  public void setCameraControls(CameraControls controls) {
    CameraControls.Struct struct = controls.struct;
    set("controls", (to, view) -> reprise_set_controls(to, view, struct));
    setFocusable(true);
  }

  /** As gestures have left it. */
  public ViewCamera getCamera() {
    checkUsable();
    return content.currentCamera();
  }

  public void setLight(ViewLight light) {
    ViewLight.Struct struct = light.struct;
    set("light", (to, view) -> reprise_set_light(to, view, struct));
  }

  /**
   * Lights the view by a Radiance .hdr panorama among the assets. Null goes back to the built-in
   * environment. A failure goes to the listener's onError.
   */
  public void setEnvironmentAsset(@Nullable String path) {
    setEnvironment(path == null ? null : ModelSource.asset(path));
  }

  public void setEnvironmentFile(File file) {
    setEnvironment(ModelSource.file(file, null));
  }

  public void setScenery(ViewScenery scenery) {
    ViewScenery.Struct struct = scenery.struct;
    set("scenery", (to, view) -> reprise_set_scenery(to, view, struct));
  }

  /** Shown until the whole model is, and again in each new window. Null takes it away. */
  public void setPoster(@Nullable Drawable poster) {
    checkUsable();
    content.setPoster(poster);
  }

  /** Plays in place of the last one, while the view can be seen, and holds the audio focus. */
  public void playSoundAsset(String path, SoundOptions options) {
    checkUsable();
    content.sound.play(ModelSource.asset(path), Objects.requireNonNull(options, "options"));
  }

  public void playSoundFile(File file, SoundOptions options) {
    checkUsable();
    content.sound.play(ModelSource.file(file, null), Objects.requireNonNull(options, "options"));
  }

  public void stopSound() {
    checkUsable();
    content.sound.play(null, SoundOptions.ONCE);
  }

  /** Alpha counts only in a transparent view. */
  public void setSceneBackground(int color) {
    checkUsable();
    content.setBackground(color);
  }

  /** Whether drags turn the camera and pinches zoom it. By default they do. */
  public void setOrbitEnabled(boolean enabled) {
    checkUsable();
    orbitEnabled = enabled;
  }

  /** A click by TalkBack or by a keyboard is a tap in the middle of the view. */
  public void setOnTapListener(@Nullable OnTapListener listener) {
    Checks.onMainThread();
    tapListener = listener;
    if (listener != null) setFocusable(true);
  }

  /** Finds what lies under a point of the view, in pixels; null for the background. */
  public void pick(float x, float y, Callback<@Nullable Hit> callback) {
    checkUsable();
    Objects.requireNonNull(callback, "callback");
    float across = x - getPaddingLeft();
    float down = y - getPaddingTop();
    request(callback, reply -> (to, view) -> Native.pick(to, view, across, down, reply));
  }

  /** Draws the view into a bitmap of its own size, once its model has loaded. */
  public void snapshot(Callback<Bitmap> callback) {
    snapshot(getWidth(), getHeight(), callback);
  }

  public void snapshot(int width, int height, Callback<Bitmap> callback) {
    checkUsable();
    Objects.requireNonNull(callback, "callback");
    content.afterReads(
        () ->
            request(
                callback, reply -> (to, view) -> Native.capture(to, view, width, height, reply)));
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    NativeView view = content.bound();
    if (view == null || !isEnabled()) return super.onTouchEvent(event);
    if (!view.engine.runsViewer || content.script.isRunning()) {
      touches.forward(event);
      return true;
    }
    if (touches.route(event, orbitEnabled) != TouchRouter.Owner.TAP) {
      MotionEvent cancel = MotionEvent.obtain(event);
      cancel.setAction(MotionEvent.ACTION_CANCEL);
      super.onTouchEvent(cancel);
      cancel.recycle();
      return true;
    }
    if (event.getActionMasked() == MotionEvent.ACTION_UP && tapListener != null) {
      pick(event.getX(), event.getY(), this::tellTap);
    }
    return super.onTouchEvent(event) || orbitEnabled || tapListener != null;
  }

  @Override
  public boolean onKeyDown(int keyCode, KeyEvent event) {
    return (orbits() && CameraKeys.onKey(event, content)) || super.onKeyDown(keyCode, event);
  }

  @Override
  public boolean onKeyUp(int keyCode, KeyEvent event) {
    boolean confirms =
        keyCode == KeyEvent.KEYCODE_ENTER
            || keyCode == KeyEvent.KEYCODE_DPAD_CENTER
            || keyCode == KeyEvent.KEYCODE_SPACE;
    boolean tapped = confirms && !event.isCanceled() && tapMiddle();
    return super.onKeyUp(keyCode, event) || tapped;
  }

  @Override
  public CharSequence getAccessibilityClassName() {
    return ImageView.class.getName();
  }

  @Override
  public void onInitializeAccessibilityNodeInfo(AccessibilityNodeInfo info) {
    super.onInitializeAccessibilityNodeInfo(info);
    if (orbits()) CameraKeys.describeActions(info);
    if (!takesTaps()) return;
    info.setClickable(true);
    info.addAction(AccessibilityNodeInfo.AccessibilityAction.ACTION_CLICK);
  }

  @Override
  public boolean performAccessibilityAction(int action, @Nullable Bundle arguments) {
    boolean done =
        action == AccessibilityNodeInfo.ACTION_CLICK
            ? tapMiddle()
            : orbits() && CameraKeys.onAction(action, content);
    return super.performAccessibilityAction(action, arguments) || done;
  }

  @Override
  public void onVisibilityAggregated(boolean visible) {
    super.onVisibilityAggregated(visible);
    visibility.setShownInWindow(visible);
  }

  @Override
  public void onScreenStateChanged(int screenState) {
    super.onScreenStateChanged(screenState);
    visibility.setScreenOn(screenState == SCREEN_STATE_ON);
  }

  @Override
  protected void onAttachedToWindow() {
    super.onAttachedToWindow();
    visibility.onAttached();
    bind();
  }

  @Override
  protected void onDetachedFromWindow() {
    visibility.onDetached();
    content.leaveEngine();
    if (chosenEngine == null) engine = null;
    super.onDetachedFromWindow();
  }

  @Override
  protected Parcelable onSaveInstanceState() {
    ViewCamera camera = content.currentCamera();
    Bundle saved = new Bundle();
    saved.putParcelable(SAVED_SUPER, super.onSaveInstanceState());
    saved.putFloat(SAVED_YAW, camera.getYawDegrees());
    saved.putFloat(SAVED_PITCH, camera.getPitchDegrees());
    saved.putFloat(SAVED_ZOOM, camera.getZoom());
    saved.putFloatArray(SAVED_PAN, camera.struct.pan);
    saved.putString(SAVED_STATE_KEY, content.script.stateKey());
    return saved;
  }

  @Override
  @SuppressWarnings("deprecation") // The typed getParcelable needs API 33.
  protected void onRestoreInstanceState(Parcelable state) {
    if (!(state instanceof Bundle)) {
      // Another layout, as for the other orientation, gave this id to another kind of view.
      super.onRestoreInstanceState(BaseSavedState.EMPTY_STATE);
      return;
    }
    Bundle saved = (Bundle) state;
    super.onRestoreInstanceState(saved.getParcelable(SAVED_SUPER));
    content.script.restoreStateKey(saved.getString(SAVED_STATE_KEY));
    if (saved.containsKey(SAVED_ZOOM)) {
      content.turnCamera(
          saved.getFloat(SAVED_YAW),
          saved.getFloat(SAVED_PITCH),
          saved.getFloat(SAVED_ZOOM),
          saved.getFloatArray(SAVED_PAN));
    }
  }

  private void set(String key, ViewCall setting) {
    checkUsable();
    content.set(key, setting);
  }

  // A recycled row must not go on with its last item's sound.
  void stopSoundIfAny() {
    if (content.sound.isAskedFor()) stopSound();
  }

  private void setEnvironment(@Nullable ModelSource source) {
    set(
        "environment",
        (to, view) -> reprise_open_environment(to, view, source == null ? null : source.struct()));
  }

  private boolean orbits() {
    return orbitEnabled && isEnabled() && !content.script.isRunning();
  }

  private boolean takesTaps() {
    return isEnabled() && (tapListener != null || content.script.isRunning());
  }

  private boolean tapMiddle() {
    if (!takesTaps() || content.bound() == null) return false;
    if (content.script.isRunning()) touches.tap(getWidth() / 2f, getHeight() / 2f);
    else pick(getWidth() / 2f, getHeight() / 2f, this::tellTap);
    return true;
  }

  private <T extends @Nullable Object> void request(
      Callback<T> callback, Function<Reply<T>, ViewCall> request) {
    NativeView view = content.bound();
    try {
      if (view == null) throw new RepriseException(Code.WRONG_STATE, "the view is in no window");
      request.apply(new Reply<>(view.engine, callback)).on(view.engine.handle, view.id);
    } catch (RepriseException error) {
      Reply.fail(callback, error);
    }
  }

  private void sendTouch(int phase, int id, float x, float y) {
    float across = x - getPaddingLeft();
    float down = y - getPaddingTop();
    content.call((to, view) -> Native.reprise_send_touch(to, view, phase, id, across, down));
  }

  // The listener may have been cleared while the engine looked.
  private void tellTap(@Nullable Hit hit) {
    if (tapListener != null) tapListener.onTap(hit);
  }

  void checkUsable() {
    if (engine != null) engine.checkUsable();
  }

  private void bind() {
    if (isInEditMode()) return;
    if (engine == null) engine = RepriseEngine.getShared(getContext());
    if (engine.isClosed()) return;
    try {
      engine.addShownView(content);
    } catch (RepriseException tooManyViews) {
      EngineEvents.MAIN.post(() -> content.listener().onError(tooManyViews));
    }
  }

  // The C API's calls for what a view shows. Native says how they are bound.

  static native void reprise_set_background(long engine, int view, int color);

  static native void reprise_move_camera(
      long engine, int view, ViewCamera.Struct camera, float seconds);

  static native void reprise_focus_part(long engine, int view, String name, float seconds);

  private static native void reprise_set_controls(
      long engine, int view, CameraControls.Struct controls);

  static native ViewCamera.Struct reprise_get_camera(long engine, int view);

  private static native void reprise_set_light(long engine, int view, ViewLight.Struct light);

  private static native void reprise_open_environment(
      long engine, int view, ModelSource.@Nullable Struct source);

  private static native void reprise_set_scenery(long engine, int view, ViewScenery.Struct scenery);
}
