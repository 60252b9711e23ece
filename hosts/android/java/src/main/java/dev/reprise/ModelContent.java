package dev.reprise;

import dev.reprise.RepriseException.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that has been asked of one of a view's models. It is the owner of an added model's native
 * handle, and shares that of the view's own with the ViewContent. Main thread.
 */
final class ModelContent implements NativeView.Owner {
  private final ViewContent view;
  private @Nullable NativeView bound;
  private Placement placement;
  private Placement earlierPlacement;
  private RepriseView.@Nullable Listener listener;

  private @Nullable ModelSource source;
  private @Nullable StreamLoad reading; // Of the source that is to take its place.
  private @Nullable ModelSource loadedSource;
  private boolean awaited; // From a read's start until the engine has loaded what it read.
  private final Map<String, Runnable> holds = new HashMap<>(); // By animation.
  private final Settings settings = new Settings();
  private final Map<String, Anchor.Listener> anchors = new HashMap<>();
  private int lastAnchor;

  ModelContent(ViewContent view, Placement placement) {
    this.view = view;
    this.placement = placement;
    earlierPlacement = placement;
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
    if (source != null) handle.open(toOpen());
  }

  void replay() {
    if (placement != Placement.ORIGIN) setPlacement(placement);
    settings.replay(this::callForModel);
  }

  void unbind() {
    bound = null;
    for (Anchor.Listener follower : new ArrayList<>(anchors.values()))
      follower.onAnchor(0, 0, false);
  }

  boolean isReading() {
    return reading != null;
  }

  /** Whether a body that showed now would lack it. */
  boolean isAwaited() {
    return awaited;
  }

  void setListener(RepriseView.@Nullable Listener newListener) {
    listener = newListener;
  }

  void setPlacement(Placement newPlacement) {
    if (placement != newPlacement) earlierPlacement = placement;
    placement = newPlacement;
    if (bound != null) bound.call((to, id) -> reprise_place_model(to, id, newPlacement.struct));
  }

  void setSource(@Nullable ModelSource newSource) {
    forgetModel();
    if (newSource == null) loadedSource = null;
    if (newSource == null && this == view.own) view.script.onCleared();
    open(newSource);
    stopAwaiting();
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
              if (!isOpen()) stopAwaiting();
              view.onReadsChanged();
            });
    awaited = true;
    view.onReadsChanged();
  }

  /** Holds until another call has the same key, or until the next model. */
  void set(String key, ViewCall setting) {
    settings.keep(key, setting);
    callForModel(setting);
  }

  /** The same, for a call that the engine may refuse for a name. */
  void set(String key, ViewCall setting, Predicate<String> names) {
    settings.keep(key, setting, names);
    callForModel(setting);
  }

  /** {@code held} shows its last pose, which is what a new window gets once it has ended. */
  void play(String layer, String name, ViewCall playing, ViewCall held) {
    String key = "animation " + layer;
    if (layer.isEmpty()) settings.forget("seek");
    set(key, playing, name::equals);
    holds.put(
        name,
        () -> {
          if (!settings.isLast(key, playing)) return;
          if (layer.isEmpty()) settings.forget("seek");
          settings.keep(key, held);
        });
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
  public void onModelEvent(EngineEvents.Struct event) {
    if (event.type == EngineEvents.Struct.ANCHOR) {
      Anchor.Listener follower = anchors.get(event.message);
      if (follower == null) return;
      follower.onAnchor(
          event.x + view.layer.left(), event.y + view.layer.top(), event.visible != 0);
    } else if (event.type == EngineEvents.Struct.REFUSED) {
      settings.refuse(event.message);
      boolean isPlacement =
          placement.struct.joint == null
              ? event.message.isEmpty()
              : event.message.equals(placement.struct.joint);
      if (isPlacement) placement = earlierPlacement;
    } else if (event.type == EngineEvents.Struct.ANIMATION_ENDED) {
      Runnable hold = holds.remove(event.message);
      if (hold != null) hold.run();
    } else if (event.type == EngineEvents.Struct.OPENED && event.result != Code.CANCELLED.result) {
      if (event.result == Code.OK) loadedSource = source;
      // A garment that does not fit must not take the old one's place in the next window.
      if (event.result == Code.BAD_DATA.result && this != view.own) source = loadedSource;
      stopAwaiting();
    }
  }

  @Override
  public void onEngineClosing() {
    view.leaveEngine();
  }

  private void stopAwaiting() {
    if (!awaited) return;
    awaited = false;
    view.onReadsChanged();
  }

  private void forgetModel() {
    if (reading != null) reading.cancel();
    reading = null;
    settings.clear();
    holds.clear();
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
    bound.open(toOpen());
    view.onModelOpened(this);
  }

  private @Nullable ModelSource toOpen() {
    return source != null && this == view.own ? view.script.withStateKey(source) : source;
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
