package dev.reprise;

import android.content.Context;
import android.content.res.TypedArray;
import android.graphics.Bitmap;
import android.os.Bundle;
import android.os.Parcelable;
import android.util.AttributeSet;
import android.util.Log;
import android.view.MotionEvent;
import android.widget.FrameLayout;
import dev.reprise.RepriseException.Code;
import java.io.File;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a glTF model. It draws only while it can be seen, and holds nothing native while it is in
 * no window, so it needs no lifecycle calls and no release.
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

  private final ViewContent content = new ViewContent(new SurfaceLayer(this), LOGS_ERRORS);
  private final TouchRouter touches = new TouchRouter(this, this::sendTouch);
  private final VisibilityTracker visibility =
      new VisibilityTracker(this, content.layer::setVisible);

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

  /**
   * Loads a .glb or .gltf file. Its first animation loops, and the animation, morphs and materials
   * that were set are forgotten. The old model stays until the new one has loaded.
   */
  public void loadAsset(String path) {
    checkUsable();
    content.setModel(ModelSource.asset(path));
  }

  /** As {@link #loadAsset}. The file may refer only to others in or under its own folder. */
  public void loadFile(File file) {
    checkUsable();
    content.setModel(ModelSource.file(file, null));
  }

  /** For a file whose URIs go up with "..": it may refer to any file under {@code root}. */
  public void loadFile(File file, File root) {
    checkUsable();
    content.setModel(ModelSource.file(file, Objects.requireNonNull(root, "root")));
  }

  /** As {@link #loadAsset}, for a model in one piece. The view keeps a copy. */
  public void loadBytes(byte[] bytes) {
    checkUsable();
    content.setModel(ModelSource.bytes(bytes));
  }

  public void clearModel() {
    checkUsable();
    content.setModel(null);
  }

  public void playAnimation(String name) {
    playAnimation(name, Playback.LOOP);
  }

  public void playAnimation(String name, Playback playback) {
    Checks.name(name);
    Playback.Struct options = playback.struct;
    setForModel("animation", (to, view) -> reprise_play_animation(to, view, name, options));
  }

  /** Goes back to the rest pose. A still model costs no frames. */
  public void stopAnimation(float fadeSeconds) {
    Checks.notNegative(fadeSeconds, "fadeSeconds");
    setForModel("animation", (to, view) -> reprise_stop_animation(to, view, fadeSeconds));
  }

  public void setMorphWeight(String name, float weight) {
    Checks.finite(weight, "weight");
    setForModel(
        "morph " + Checks.name(name), (to, view) -> reprise_set_morph(to, view, name, weight));
  }

  public void setMaterial(String name, MaterialFactors factors) {
    setForModel(
        "material " + factors.struct.fields + " " + Checks.name(name),
        (to, view) -> reprise_set_material(to, view, name, factors.struct));
  }

  /** One of {@link ModelInfo#variants}. An empty name goes back to the default materials. */
  public void setVariant(String name) {
    Checks.name(name);
    setForModel("variant", (to, view) -> reprise_set_variant(to, view, name));
  }

  public void setCamera(ViewCamera camera) {
    checkUsable();
    content.setCamera(Objects.requireNonNull(camera, "camera"));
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
    ModelSource.Struct source = path == null ? null : ModelSource.Struct.asset(path);
    set("environment", (to, view) -> reprise_open_environment(to, view, source));
  }

  public void setScenery(ViewScenery scenery) {
    ViewScenery.Struct struct = scenery.struct;
    set("scenery", (to, view) -> reprise_set_scenery(to, view, struct));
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

  public void setOnTapListener(@Nullable OnTapListener listener) {
    Checks.onMainThread();
    tapListener = listener;
  }

  /** Finds what lies under a point of the view, in pixels; null for the background. */
  public void pick(float x, float y, Callback<@Nullable Hit> callback) {
    float across = x - getPaddingLeft();
    float down = y - getPaddingTop();
    request(callback, reply -> (to, view) -> Native.pick(to, view, across, down, reply));
  }

  /** Draws the view into a bitmap of its own size, once its model has loaded. */
  public void snapshot(Callback<Bitmap> callback) {
    snapshot(getWidth(), getHeight(), callback);
  }

  public void snapshot(int width, int height, Callback<Bitmap> callback) {
    request(callback, reply -> (to, view) -> Native.capture(to, view, width, height, reply));
  }

  @Override
  public boolean onTouchEvent(MotionEvent event) {
    NativeView view = content.bound();
    if (view == null || !isEnabled()) return super.onTouchEvent(event);
    if (!view.engine.runsViewer) {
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
    if (saved.containsKey(SAVED_ZOOM)) {
      content.turnCamera(
          saved.getFloat(SAVED_YAW), saved.getFloat(SAVED_PITCH), saved.getFloat(SAVED_ZOOM));
    }
  }

  private void set(String key, ViewCall setting) {
    checkUsable();
    content.set(key, setting);
  }

  private void setForModel(String key, ViewCall setting) {
    checkUsable();
    content.setForModel(key, setting);
  }

  private <T extends @Nullable Object> void request(
      Callback<T> callback, Function<Reply<T>, ViewCall> request) {
    checkUsable();
    Objects.requireNonNull(callback, "callback");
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

  private void checkUsable() {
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

  static native void reprise_set_camera(long engine, int view, ViewCamera.Struct camera);

  static native ViewCamera.Struct reprise_get_camera(long engine, int view);

  private static native void reprise_set_light(long engine, int view, ViewLight.Struct light);

  private static native void reprise_open_environment(
      long engine, int view, ModelSource.@Nullable Struct source);

  private static native void reprise_set_scenery(long engine, int view, ViewScenery.Struct scenery);

  private static native void reprise_set_variant(long engine, int view, String name);

  private static native void reprise_play_animation(
      long engine, int view, String name, Playback.Struct options);

  private static native void reprise_stop_animation(long engine, int view, float fadeSeconds);

  private static native void reprise_set_morph(long engine, int view, String name, float weight);

  private static native void reprise_set_material(
      long engine, int view, String name, MaterialFactors.Struct material);
}
