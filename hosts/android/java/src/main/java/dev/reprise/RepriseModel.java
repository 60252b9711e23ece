package dev.reprise;

import android.content.ContentResolver;
import android.graphics.Bitmap;
import android.net.Uri;
import android.view.View;
import java.io.File;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of a view's models: its own, or one that was added. Call it on the main thread, at any time.
 * A load forgets all that was set on the model before, but for its placement and its listener. A
 * name that the model lacks goes to the listener's onError, and changes nothing.
 */
public final class RepriseModel {
  public enum Texture {
    BASE_COLOR(0),
    METALLIC_ROUGHNESS(1),
    NORMAL(2),
    OCCLUSION(3),
    EMISSIVE(4);

    private final int slot;

    Texture(int slot) {
      this.slot = slot;
    }
  }

  final ModelContent content;
  private final RepriseView view;

  RepriseModel(RepriseView view, ModelContent content) {
    this.view = view;
    this.content = content;
  }

  /**
   * The view's own model has the view's listener. An added one that has none tells the view's of
   * errors, and of nothing else.
   */
  public void setListener(RepriseView.@Nullable Listener listener) {
    view.checkUsable();
    if (this == view.getModel()) view.setListener(listener);
    else content.setListener(listener);
  }

  /** Loads a .glb or .gltf file, whose first animation loops. The old one stays until then. */
  public void loadAsset(String path) {
    load(ModelSource.asset(path));
  }

  /** As {@link #loadAsset}. The file may refer only to others in or under its own folder. */
  public void loadFile(File file) {
    load(ModelSource.file(file, null));
  }

  /** For a file whose URIs go up with "..": it may refer to any file under {@code root}. */
  public void loadFile(File file, File root) {
    load(ModelSource.file(file, Objects.requireNonNull(root, "root")));
  }

  /** As {@link #loadAsset}, for a model in one piece. The view keeps a copy. */
  public void loadBytes(byte[] bytes) {
    load(ModelSource.bytes(bytes));
  }

  /** As {@link #loadBytes}, from whatever a ContentResolver opens. It is read on another thread. */
  public void loadUri(Uri uri) {
    view.checkUsable();
    ContentResolver resolver = view.getContext().getApplicationContext().getContentResolver();
    content.read(uri.toString(), () -> resolver.openInputStream(uri));
  }

  /** As {@link #loadBytes}. Another thread reads the stream, and closes it. */
  public void loadStream(InputStream stream) {
    view.checkUsable();
    Objects.requireNonNull(stream, "stream");
    content.read("model stream", () -> stream);
  }

  public void clear() {
    load(null);
    if (this == view.getModel()) view.stopSoundIfAny();
  }

  /** The view's own model can be neither worn, hung nor unseen. */
  public void setPlacement(Placement placement) {
    view.checkUsable();
    Checks.require(
        placement.struct.kind == 0 || this != view.getModel(), "the view's own model stands free");
    content.setPlacement(placement);
  }

  public void playAnimation(String name) {
    playAnimation(name, Playback.LOOP);
  }

  /** One that is playing goes on, unless {@code playback} gives a start or asks for a restart. */
  public void playAnimation(String name, Playback playback) {
    Checks.name(name);
    Checks.require(
        playback.source == null || playback.source.view == view, "the source is in another view");
    view.checkUsable();
    content.play(playback.layer, name, playing(name, playback), playing(name, playback.atEnd()));
  }

  /** Goes back to the rest pose, but for the layers. A still model costs no frames. */
  public void stopAnimation(float fadeSeconds) {
    stopLayer("", fadeSeconds);
  }

  /** Ends what {@link Playback#withLayer} began. */
  public void stopLayer(String node, float fadeSeconds) {
    Checks.notNegative(fadeSeconds, "fadeSeconds");
    set(
        "animation " + Checks.name(node),
        (to, id) -> reprise_stop_layer(to, id, node, fadeSeconds));
  }

  public void seekAnimation(float seconds) {
    Checks.notNegative(seconds, "seconds");
    set("seek", (to, id) -> reprise_seek_animation(to, id, seconds));
  }

  /** Empty while the view is in no window. */
  public PlayStatus getStatus() {
    view.checkUsable();
    return new PlayStatus(content.bound());
  }

  public void setMorphWeight(String name, float weight) {
    Checks.finite(weight, "weight");
    set("morph " + Checks.name(name), (to, id) -> reprise_set_morph(to, id, name, weight));
  }

  public void setMaterial(String name, MaterialFactors factors) {
    set(
        "material " + factors.struct.fields + " " + Checks.name(name),
        (to, id) -> reprise_set_material(to, id, name, factors.struct));
  }

  /** One of {@link ModelInfo#variants}. An empty name goes back to the default materials. */
  public void setVariant(String name) {
    Checks.name(name);
    view.checkUsable();
    content.set("variant", (to, id) -> reprise_set_variant(to, id, name), name::equals);
  }

  /** Of a node, with all below it. */
  public void setPartVisible(String name, boolean visible) {
    set(
        "part " + Checks.name(name),
        (to, id) -> reprise_set_part_visible(to, id, name, visible ? 1 : 0));
  }

  /** Replaces a texture that the material has. The old one stays until this one has loaded. */
  public void setTextureAsset(String material, Texture texture, String path) {
    replace(material, texture, ModelSource.asset(path), path);
  }

  public void setTextureFile(String material, Texture texture, File file) {
    replace(material, texture, ModelSource.file(file, null), file.getName());
  }

  /** The view keeps a copy. */
  public void setTextureBitmap(String material, Texture texture, Bitmap bitmap) {
    replace(material, texture, ModelSource.pixels(bitmap), null);
  }

  /** Brings back the material's own. */
  public void resetTexture(String material, Texture texture) {
    replace(material, texture, null, null);
  }

  /** A listener follows one anchor at a time. */
  public void addAnchor(Anchor anchor, Anchor.Listener listener) {
    view.checkUsable();
    content.addAnchor(Objects.requireNonNull(anchor), Objects.requireNonNull(listener));
  }

  public void removeAnchor(Anchor.Listener listener) {
    view.checkUsable();
    content.removeAnchor(listener);
  }

  /**
   * Makes {@code child} a child of the view, whose middle stays on the anchor and which is
   * invisible while that is. The next load removes it.
   */
  public void pinView(View child, Anchor anchor) {
    unpinView(child);
    PinnedView pin = new PinnedView(view, child);
    pin.add();
    content.addAnchor(anchor, pin);
  }

  public void unpinView(View child) {
    view.checkUsable();
    content.removeAnchor(new PinnedView(view, child));
  }

  private void load(@Nullable ModelSource source) {
    view.checkUsable();
    content.setSource(source);
  }

  private static ViewCall playing(String name, Playback playback) {
    return (to, id) -> reprise_play_layer(to, id, playback.layer, name, playback.bound());
  }

  private void replace(
      String material, Texture texture, @Nullable ModelSource source, @Nullable String path) {
    view.checkUsable();
    String key = "texture " + texture + " " + Checks.name(material);
    ViewCall call =
        (to, id) ->
            reprise_set_texture(
                to, id, material, texture.slot, source == null ? null : source.struct());
    if (path == null) content.set(key, call);
    else content.set(key, call, path::equals);
  }

  private void set(String key, ViewCall setting) {
    view.checkUsable();
    content.set(key, setting);
  }

  // The C API's calls for a model. Native says how they are bound.

  private static native void reprise_play_layer(
      long engine, int view, String node, String name, Playback.Struct options);

  private static native void reprise_stop_layer(long engine, int view, String node, float fade);

  private static native void reprise_seek_animation(long engine, int view, float seconds);

  private static native void reprise_set_morph(long engine, int view, String name, float weight);

  private static native void reprise_set_material(
      long engine, int view, String name, MaterialFactors.Struct material);

  private static native void reprise_set_variant(long engine, int view, String name);

  private static native void reprise_set_part_visible(
      long engine, int view, String name, int shown);

  private static native void reprise_set_texture(
      long engine, int view, String material, int slot, ModelSource.@Nullable Struct source);
}
