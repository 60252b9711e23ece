package dev.reprise;

/** How an animation plays. Immutable: each {@code with} method returns a changed copy. */
public final class Playback {
  private static final int ONCE_FLAG = 1;
  private static final int STILL_FLAG = 2;

  public static final Playback LOOP = new Playback(0, 1, 0, 0);

  /** Then holds the last pose. */
  public static final Playback ONCE = new Playback(ONCE_FLAG, 1, 0, 0);

  private final int flags;
  private final float speed;
  private final float fadeSeconds;
  private final float startSeconds;

  private Playback(int flags, float speed, float fadeSeconds, float startSeconds) {
    this.flags = flags;
    this.speed = speed;
    this.fadeSeconds = fadeSeconds;
    this.startSeconds = startSeconds;
  }

  /** Negative plays backwards, and zero holds the pose. */
  public Playback withSpeed(float speed) {
    return new Playback(flags, Checks.finite(speed, "speed"), fadeSeconds, startSeconds);
  }

  /** Cross-fades from what is playing. */
  public Playback withFade(float seconds) {
    return new Playback(flags, speed, Checks.notNegative(seconds, "seconds"), startSeconds);
  }

  public Playback withStart(float seconds) {
    return new Playback(flags, speed, fadeSeconds, Checks.notNegative(seconds, "seconds"));
  }

  int applyTo(long engine, int view, byte[] name) {
    int all = speed == 0 ? flags | STILL_FLAG : flags;
    return Native.play(engine, view, name, all, speed, fadeSeconds, startSeconds);
  }
}
