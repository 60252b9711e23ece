package dev.reprise;

import org.jspecify.annotations.Nullable;

/** A point on a model. Immutable: each {@code with} method returns a changed copy. */
public final class Anchor {
  @FunctionalInterface
  public interface Listener {
    /** Comes with each frame in which either has changed. In the view's pixels. */
    void onAnchor(float x, float y, boolean visible);
  }

  static final class Struct extends CStruct<Struct> {
    float[] position = new float[3];
    float[] normal = new float[3];
    @Nullable String node;
  }

  /** That of the model as a whole. */
  public static final Anchor ORIGIN = new Anchor(new Struct());

  final Struct struct;

  private Anchor(Struct struct) {
    this.struct = struct;
  }

  public static Anchor on(String node) {
    Struct struct = new Struct();
    struct.node = Checks.name(node);
    return new Anchor(struct);
  }

  /** In the node's own space. */
  public Anchor withPosition(float x, float y, float z) {
    Struct next = struct.copy();
    next.position = Checks.vector(x, y, z);
    return new Anchor(next);
  }

  /** It is then not visible while this direction, in the node's own space, faces away. */
  public Anchor withNormal(float x, float y, float z) {
    Struct next = struct.copy();
    next.normal = Checks.vector(x, y, z);
    return new Anchor(next);
  }
}
