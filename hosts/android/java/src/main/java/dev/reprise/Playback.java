package dev.reprise;

import dev.reprise.RepriseException.Code;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How an animation plays. Immutable: each {@code with} method returns a changed copy. */
public final class Playback {
  static final class Struct extends CStruct<Struct> {
    int flags;
    float speed = 1;
    float fade_seconds;
    float start_seconds;
    int source;
  }

  private static final int ONCE_FLAG = 1;
  private static final int STILL_FLAG = 2;
  private static final int RESTART_FLAG = 4;

  public static final Playback LOOP = new Playback(new Struct(), null, "");

  /** Then holds the last pose. */
  public static final Playback ONCE = LOOP.withFlag(ONCE_FLAG);

  final @Nullable RepriseModel source;
  final String layer;
  private final Struct struct;

  private Playback(Struct struct, @Nullable RepriseModel source, String layer) {
    this.struct = struct;
    this.source = source;
    this.layer = layer;
  }

  /** Takes the animation from another model of the view, and fits it to this one's skeleton. */
  public Playback from(RepriseModel model) {
    return new Playback(struct, Objects.requireNonNull(model, "model"), layer);
  }

  /** Moves only that node and those below it. The rest of the model plays on. */
  public Playback withLayer(String node) {
    return new Playback(struct, source, Checks.name(node));
  }

  /** Starts again, also if it is playing. */
  public Playback withRestart() {
    return withFlag(RESTART_FLAG);
  }

  /** Negative plays backwards, and zero holds the pose. */
  public Playback withSpeed(float speed) {
    Struct next = struct.copy();
    next.speed = Checks.finite(speed, "speed");
    next.flags = speed == 0 ? next.flags | STILL_FLAG : next.flags & ~STILL_FLAG;
    return with(next);
  }

  /** Cross-fades from what is playing. */
  public Playback withFade(float seconds) {
    Struct next = struct.copy();
    next.fade_seconds = Checks.notNegative(seconds, "seconds");
    return with(next);
  }

  public Playback withStart(float seconds) {
    Struct next = struct.copy();
    next.start_seconds = Checks.notNegative(seconds, "seconds");
    return with(next);
  }

  /** Holds the pose in which it ends. */
  Playback atEnd() {
    return withSpeed(0).withFade(0).withStart(struct.speed < 0 ? 0 : Float.MAX_VALUE / 4);
  }

  /** With the handle that its source has now. */
  Struct bound() {
    if (source == null) return struct;
    NativeView handle = source.content.bound();
    if (handle == null) {
      throw new RepriseException(Code.NOT_FOUND, "the model with the animation has been removed");
    }
    Struct next = struct.copy();
    next.source = handle.id;
    return next;
  }

  private Playback withFlag(int flag) {
    Struct next = struct.copy();
    next.flags |= flag;
    return with(next);
  }

  private Playback with(Struct next) {
    return new Playback(next, source, layer);
  }
}
