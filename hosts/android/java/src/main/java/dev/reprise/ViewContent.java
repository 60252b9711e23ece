package dev.reprise;

import android.graphics.Color;
import android.graphics.drawable.Drawable;
import android.view.ViewGroup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a RepriseView has been asked to show: its models, and the last call made for each
 * setting. Android never says that a View is finished with, so a native view exists only while the
 * View is in a window, and is told all this each time. Main thread.
 */
final class ViewContent implements NativeView.Owner {
  private static final int VIEWER_BACKGROUND = 0xFF333842;
  private static final float NUDGE_SECONDS = 0.15f;

  final SurfaceLayer layer;
  final ViewSound sound = new ViewSound();
  final ViewPackage script = new ViewPackage();
  final ModelContent own = new ModelContent(this, Placement.ORIGIN);
  final RepriseView.Listener listenerOfAddedModels =
      new RepriseView.Listener() {
        @Override
        public void onError(RepriseException error) {
          listener.onError(error);
        }
      };

  private final Poster poster;
  private final List<ModelContent> added = new ArrayList<>();
  private final Settings settings = new Settings();
  private @Nullable NativeView bound;
  private RepriseView.Listener listener;
  private final List<Runnable> requests = new ArrayList<>();
  private boolean visible;
  private boolean ready; // The surface shows the whole of the model that was asked for last.

  // These are values, since Java reads them too.
  private @Nullable Integer background;
  private ViewCamera camera = ViewCamera.DEFAULT;
  private ViewCamera turnedCamera = camera; // As gestures had left it when it was last unbound.
  private @Nullable String part; // To look at, while its model has yet to show.

  ViewContent(ViewGroup view, RepriseView.Listener listener) {
    layer = new SurfaceLayer(view);
    poster = new Poster(view);
    this.listener = listener;
  }

  @Nullable NativeView bound() {
    return bound;
  }

  void bind(NativeView view) {
    bound = view;
    script.bind(view);
    own.bind(view);
    for (ModelContent model : added) bindAdded(model);
    sendBackground();
    if (view.engine.runsViewer) sendCamera(0);
    settings.replay(view::call);
    own.replay();
    for (ModelContent model : added) model.replay();
    sound.bind(view);
    layer.bind(view);
    script.flush();
  }

  /** Returns the view that it had, which is now removed. */
  @Nullable NativeView unbind() {
    NativeView view = bound;
    if (view == null) return null;
    turnedCamera = currentCamera();
    sound.unbind();
    script.unbind();
    layer.unbind();
    bound = null;
    for (ModelContent model : new ArrayList<>(added)) unbindAdded(model);
    own.unbind();
    ready = false;
    poster.setShown(true);
    view.remove();
    return view;
  }

  void leaveEngine() {
    NativeView view = unbind();
    if (view != null) view.engine.onViewLeft(this, view);
  }

  void setListener(RepriseView.Listener listener) {
    this.listener = listener;
  }

  void setVisible(boolean nowVisible) {
    visible = nowVisible;
    sound.setVisible(visible);
    script.setVisible(visible);
    sendVisible();
  }

  /**
   * The engine knows nothing of a model that is still being read, so what must wait does so here.
   */
  void afterReads(Runnable request) {
    if (isReading()) requests.add(request);
    else request.run();
  }

  void onReadsChanged() {
    sendVisible();
    if (isReading()) return;
    // A read that has failed leaves the engine no cause for another whole frame.
    if (!ready) call(Native::reprise_redraw);
    while (!requests.isEmpty() && !isReading()) requests.remove(0).run();
  }

  ModelContent addModel(Placement placement) {
    ModelContent model = new ModelContent(this, placement);
    added.add(model);
    bindAdded(model);
    return model;
  }

  void removeModel(ModelContent model) {
    if (!added.remove(model)) return;
    unbindAdded(model);
    model.setSource(null);
  }

  void onModelAsked(ModelContent model) {
    if (model != own) return;
    script.onAsked();
    turnedCamera = camera;
    part = null;
    ready = false;
    sendVisible();
  }

  void onModelOpened(ModelContent model) {
    if (model != own || bound == null || !bound.engine.runsViewer) return;
    sendCamera(0);
    script.flush();
  }

  /** Holds until another call has the same key. */
  void set(String key, ViewCall setting) {
    settings.keep(key, setting);
    call(setting);
  }

  /** Is made now or never. */
  void call(ViewCall call) {
    if (bound != null) bound.call(call);
  }

  void setBackground(int color) {
    background = color;
    sendBackground();
  }

  void setSurfaceType(boolean texture, boolean transparent) {
    layer.setType(texture, transparent);
    sendBackground();
  }

  void setPoster(@Nullable Drawable picture) {
    poster.set(picture, !ready);
  }

  void moveCamera(ViewCamera newCamera, float seconds) {
    camera = newCamera;
    turnedCamera = newCamera;
    part = null;
    sendCamera(seconds);
  }

  void focusOnPart(String name, float seconds) {
    part = ready ? null : name;
    if (own.isOpen()) call((to, id) -> RepriseView.reprise_focus_part(to, id, name, seconds));
  }

  /** Until the next model or camera, as if a gesture had done it. */
  void turnCamera(float yaw, float pitch, float zoom, float @Nullable [] pan) {
    turnedCamera = camera.withAngles(yaw, pitch).withZoom(zoom);
    if (pan != null) turnedCamera = turnedCamera.withPan(pan[0], pan[1], pan[2]);
    part = null;
    if (bound != null && bound.engine.runsViewer) sendCamera(0);
  }

  /** The same, from where it is. Returns false if there is no camera of ours. */
  boolean nudgeCamera(float yaw, float pitch, float zoom) {
    if (bound == null || !bound.engine.runsViewer) return false;
    ViewCamera now = currentCamera();
    float nextPitch = Math.max(-89, Math.min(now.getPitchDegrees() + pitch, 89));
    float nextZoom = zoom == 1 ? now.getZoom() : Math.max(0.25f, Math.min(now.getZoom() * zoom, 8));
    turnedCamera = now.withAngles(now.getYawDegrees() + yaw, nextPitch).withZoom(nextZoom);
    sendCamera(NUDGE_SECONDS);
    return true;
  }

  ViewCamera currentCamera() {
    if (bound == null || !bound.engine.runsViewer) return turnedCamera;
    return new ViewCamera(RepriseView.reprise_get_camera(bound.engine.handle, bound.id));
  }

  @Override
  public RepriseView.Listener listener() {
    return listener;
  }

  @Override
  public void onFrame() {
    layer.onFrame();
  }

  @Override
  public void onWholeFrame() {
    boolean showsSomething = own.hasModel() ? own.isOpen() : !added.isEmpty();
    if (isReading() || (!showsSomething && bound != null && bound.engine.runsViewer)) return;
    ready = true;
    part = null;
    poster.setShown(false);
    listener.onReady();
  }

  @Override
  public void onModelEvent(EngineEvents.Struct event) {
    own.onModelEvent(event);
  }

  @Override
  public void onShown(ModelInfo model) {
    script.onLoaded(model.isPackage);
  }

  @Override
  public void onPackageSound(boolean sounding) {
    script.setSounding(sounding);
  }

  @Override
  public void onSoundEnded(long request) {
    if (sound.onEnded(request)) listener.onSoundEnd();
  }

  @Override
  public void onEngineClosing() {
    leaveEngine();
  }

  private boolean isReading() {
    return own.isReading() || added.stream().anyMatch(ModelContent::isReading);
  }

  // A new body does not show before its garments.
  private void sendVisible() {
    layer.setVisible(visible && (ready || added.stream().noneMatch(ModelContent::isAwaited)));
  }

  private void bindAdded(ModelContent model) {
    NativeView view = bound;
    if (view == null) return;
    view.call(
        (to, id) -> {
          int handle = ModelContent.reprise_add_model(to, id, model.placement().struct);
          model.bind(new NativeView(view.engine, handle, model));
        });
  }

  private void unbindAdded(ModelContent model) {
    NativeView handle = model.bound();
    if (handle != null) handle.remove(ModelContent::reprise_remove_model);
    model.unbind();
  }

  private void sendBackground() {
    // A game of the app's own clears its view by itself.
    if (background == null && bound != null && !bound.engine.runsViewer) {
      layer.setBlankColor(null);
      return;
    }
    int byDefault = layer.isTransparent() ? Color.TRANSPARENT : VIEWER_BACKGROUND;
    int color = background == null ? byDefault : background;
    layer.setBlankColor(color);
    call((engine, view) -> RepriseView.reprise_set_background(engine, view, color));
  }

  private void sendCamera(float seconds) {
    call((to, id) -> RepriseView.reprise_move_camera(to, id, turnedCamera.struct, seconds));
    if (part != null) focusOnPart(part, 0);
  }
}
