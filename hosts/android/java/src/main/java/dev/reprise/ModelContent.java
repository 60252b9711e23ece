package dev.reprise;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that has been asked of one of a view's models. It is the owner of an added model's native
 * handle, and shares that of the view's own with the ViewContent. Main thread.
 */
final class ModelContent implements NativeView.Owner {
  private final ViewContent view;
  private @Nullable NativeView bound;
  private Placement placement;
  private RepriseView.@Nullable Listener listener;

  private @Nullable ModelSource source;
  private @Nullable StreamLoad reading; // Of the source that is to take its place.
  private final Settings settings = new Settings();
  private final Map<String, Anchor.Listener> anchors = new HashMap<>();
  private int lastAnchor;

  ModelContent(ViewContent view, Placement placement) {
    this.view = view;
    this.placement = placement;
  }

  @Nullable NativeView bound() {
    return bound;
  }

  Placement placement() {
    return placement;
  }

  boolean hasModel() {
    return source != null || reading != null;
  }

  /** Whether the engine has taken the request for it. */
  boolean isOpen() {
    return bound != null && bound.hasRequest();
  }

  /** Its settings follow in {@link #replay}, once the models that they may name are bound too. */
  void bind(NativeView handle) {
    bound = handle;
    if (source != null) handle.open(source);
  }

  void replay() {
    if (placement != Placement.ORIGIN) setPlacement(placement);
    settings.replay(this::callForModel);
  }

  void unbind() {
    bound = null;
  }

  void setListener(RepriseView.@Nullable Listener newListener) {
    listener = newListener;
  }

  void setPlacement(Placement newPlacement) {
    placement = newPlacement;
    if (bound != null) bound.call((to, id) -> reprise_place_model(to, id, newPlacement.struct));
  }

  void setSource(@Nullable ModelSource newSource) {
    forgetModel();
    open(newSource);
  }

  /** The old model stays meanwhile, and what is set waits for the new one. */
  void read(String name, StreamLoad.Opener opener) {
    forgetModel();
    source = null;
    if (bound != null) bound.forgetRequest();
    reading =
        new StreamLoad(
            name,
            opener,
            read -> {
              reading = null;
              open(read);
              settings.replay(this::callForModel);
            });
  }

  /** Holds until another call has the same key, or until the next model. */
  void set(String key, ViewCall setting) {
    settings.keep(key, setting);
    callForModel(setting);
  }

  void forget(String key) {
    settings.forget(key);
  }

  void addAnchor(Anchor anchor, Anchor.Listener follower) {
    removeAnchor(follower);
    String name = Integer.toString(++lastAnchor);
    anchors.put(name, follower);
    set("anchor " + name, (to, id) -> reprise_set_anchor(to, id, name, anchor.struct));
  }

  void removeAnchor(Anchor.Listener follower) {
    for (String name : anchors.keySet()) {
      if (!follower.equals(anchors.get(name))) continue;
      Anchor.Listener removed = anchors.remove(name);
      if (removed instanceof PinnedView) ((PinnedView) removed).remove();
      settings.forget("anchor " + name);
      callForModel((to, id) -> reprise_set_anchor(to, id, name, null));
      return;
    }
  }

  @Override
  public RepriseView.Listener listener() {
    return listener == null ? view.listenerOfAddedModels : listener;
  }

  @Override
  public void onAnchor(EngineEvents.Struct event) {
    Anchor.Listener follower = anchors.get(event.message);
    if (follower == null) return;
    follower.onAnchor(event.x + view.layer.left(), event.y + view.layer.top(), event.visible != 0);
  }

  @Override
  public void onEngineClosing() {
    view.leaveEngine();
  }

  private void forgetModel() {
    if (reading != null) reading.cancel();
    reading = null;
    settings.clear();
    Anchor.Listener[] followers = anchors.values().toArray(new Anchor.Listener[0]);
    anchors.clear();
    for (Anchor.Listener follower : followers) {
      if (follower instanceof PinnedView) ((PinnedView) follower).remove();
      else follower.onAnchor(0, 0, false);
    }
    view.onModelAsked(this);
  }

  private void open(@Nullable ModelSource newSource) {
    source = newSource;
    if (bound == null) return;
    bound.open(source);
    view.onModelOpened(this);
  }

  // After a request that was refused at once, the engine would apply it to the old model.
  private void callForModel(ViewCall setting) {
    if (bound != null && (!hasModel() || bound.hasRequest())) bound.call(setting);
  }

  static native int reprise_add_model(long engine, int view, Placement.Struct placement);

  static native void reprise_remove_model(long engine, int model);

  private static native void reprise_place_model(long engine, int model, Placement.Struct place);

  private static native void reprise_set_anchor(
      long engine, int view, String name, Anchor.@Nullable Struct anchor);
}
