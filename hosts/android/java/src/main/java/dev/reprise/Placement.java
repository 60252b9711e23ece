package dev.reprise;

import org.jspecify.annotations.Nullable;

/** Where a model stands. Immutable: each {@code with} method returns a changed copy. */
public final class Placement {
  static final class Struct extends CStruct<Struct> {
    int kind;
    float[] position = new float[3];
    float[] rotation = {0, 0, 0, 1};
    float[] scale = {1, 1, 1};
    @Nullable String joint;
  }

  private static final int HUNG_KIND = 1;

  public static final Placement ORIGIN = ofKind(0, null);

  /** Its skin follows the joints of the view's own model that have the same names. */
  public static final Placement WORN = ofKind(2, null);

  /** It is there for its animations: see {@link Playback#from}. */
  public static final Placement UNSEEN = ofKind(3, null);

  final Struct struct;

  private Placement(Struct struct) {
    this.struct = struct;
  }

  /** Hangs from a node of the view's own model, as a hat or a tool does. */
  public static Placement on(String joint) {
    return ofKind(HUNG_KIND, Checks.name(joint));
  }

  /** In metres. */
  public Placement withPosition(float x, float y, float z) {
    Struct next = struct.copy();
    next.position = Checks.vector(x, y, z);
    return new Placement(next);
  }

  /** About an axis, counter-clockwise as seen from its tip. */
  public Placement withRotation(float degrees, float x, float y, float z) {
    float length = Checks.positive((float) Math.sqrt(x * x + y * y + z * z), "the axis's length");
    double half = Math.toRadians(Checks.finite(degrees, "degrees")) / 2;
    float sine = (float) Math.sin(half) / length;
    Struct next = struct.copy();
    next.rotation = new float[] {x * sine, y * sine, z * sine, (float) Math.cos(half)};
    return new Placement(next);
  }

  public Placement withScale(float scale) {
    Checks.positive(scale, "scale");
    Struct next = struct.copy();
    next.scale = new float[] {scale, scale, scale};
    return new Placement(next);
  }

  private static Placement ofKind(int kind, @Nullable String joint) {
    Struct struct = new Struct();
    struct.kind = kind;
    struct.joint = joint;
    return new Placement(struct);
  }
}
