package dev.reprise;

/** How an animation plays. Immutable: each {@code with} method returns a changed copy. */
public final class Playback {
  static final class Struct extends CStruct<Struct> {
    int flags;
    float speed = 1;
    float fade_seconds;
    float start_seconds;
  }

  private static final int ONCE_FLAG = 1;
  private static final int STILL_FLAG = 2;

  public static final Playback LOOP = new Playback(new Struct());

  /** Then holds the last pose. */
  public static final Playback ONCE = LOOP.once();

  final Struct struct;

  private Playback(Struct struct) {
    this.struct = struct;
  }

  /** Negative plays backwards, and zero holds the pose. */
  public Playback withSpeed(float speed) {
    Struct next = struct.copy();
    next.speed = Checks.finite(speed, "speed");
    next.flags = speed == 0 ? next.flags | STILL_FLAG : next.flags & ~STILL_FLAG;
    return new Playback(next);
  }

  /** Cross-fades from what is playing. */
  public Playback withFade(float seconds) {
    Struct next = struct.copy();
    next.fade_seconds = Checks.notNegative(seconds, "seconds");
    return new Playback(next);
  }

  public Playback withStart(float seconds) {
    Struct next = struct.copy();
    next.start_seconds = Checks.notNegative(seconds, "seconds");
    return new Playback(next);
  }

  private Playback once() {
    Struct next = struct.copy();
    next.flags |= ONCE_FLAG;
    return new Playback(next);
  }
}
