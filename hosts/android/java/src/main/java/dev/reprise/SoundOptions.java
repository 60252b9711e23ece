package dev.reprise;

import org.jspecify.annotations.Nullable;

/** How a view's sound plays. Immutable: each {@code with} method returns a changed copy. */
public final class SoundOptions {
  static final class Struct extends CStruct<Struct> {
    int flags;
    float gain = 1;
    float start_seconds;
    @Nullable String morph;
  }

  public static final SoundOptions ONCE = withFlags(0);
  public static final SoundOptions LOOP = withFlags(1);

  final Struct struct;

  private SoundOptions(Struct struct) {
    this.struct = struct;
  }

  /** Linear, up to 1000. */
  public SoundOptions withGain(float gain) {
    Checks.require(Checks.notNegative(gain, "gain") <= 1000, "gain is at most 1000");
    Struct next = struct.copy();
    next.gain = Math.max(gain, Float.MIN_NORMAL); // To the engine, zero is the default.
    return new SoundOptions(next);
  }

  public SoundOptions withStart(float seconds) {
    Struct next = struct.copy();
    next.start_seconds = Checks.notNegative(seconds, "seconds");
    return new SoundOptions(next);
  }

  /** That morph of the view's own model follows the sound's level, as a mouth does. */
  public SoundOptions withMorph(String name) {
    Struct next = struct.copy();
    next.morph = Checks.name(name);
    return new SoundOptions(next);
  }

  private static SoundOptions withFlags(int flags) {
    Struct struct = new Struct();
    struct.flags = flags;
    return new SoundOptions(struct);
  }
}
