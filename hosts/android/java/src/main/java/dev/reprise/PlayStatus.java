package dev.reprise;

import org.jspecify.annotations.Nullable;

/** What a model was doing at its last frame. Times are in seconds. */
public final class PlayStatus {
  static final class Struct extends CStruct<Struct> {
    int animation_source;
    int animation;
    int animation_ended;
    float animation_seconds;
    float animation_duration;
    int sounding;
    float sound_seconds;
    float sound_duration;
    float sound_level;
  }

  /** That of the whole model, or null. */
  public final @Nullable String animation;

  public final float animationTime;
  public final float animationDuration;
  public final boolean animationEnded;

  /** From here on, only for a view's own model. */
  public final boolean sounding;

  public final float soundTime;
  public final float soundDuration;

  /** From 0 to 1, whatever the gain. */
  public final float soundLevel;

  /** Empty with no view. */
  PlayStatus(@Nullable NativeView view) {
    Struct struct = view == null ? new Struct() : reprise_get_status(view.engine.handle, view.id);
    animation = view == null ? null : nameOf(view.engine, struct);
    animationTime = struct.animation_seconds;
    animationDuration = struct.animation_duration;
    animationEnded = struct.animation_ended != 0;
    sounding = struct.sounding != 0;
    soundTime = struct.sound_seconds;
    soundDuration = struct.sound_duration;
    soundLevel = struct.sound_level;
  }

  private static @Nullable String nameOf(RepriseEngine engine, Struct struct) {
    if (struct.animation_source == 0) return null;
    try {
      return Native.get_name(
          engine.handle, struct.animation_source, ModelInfo.LIST_ANIMATIONS, struct.animation);
    } catch (RepriseException itsModelHasGone) {
      return null;
    }
  }

  private static native Struct reprise_get_status(long engine, int view);
}
