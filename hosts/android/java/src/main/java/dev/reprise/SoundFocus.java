package dev.reprise;

import android.content.Context;
import android.media.AudioAttributes;
import android.media.AudioManager;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Holds the audio focus for an engine while one of its views can be heard. Other apps duck for that
 * long, and do not stop. Main thread.
 */
final class SoundFocus {
  private final AudioFocus focus;
  private final Set<Object> sounding = new HashSet<>();
  private boolean running;

  /** {@code tell} takes the values of the C API. */
  SoundFocus(Context context, IntConsumer tell) {
    focus =
        new AudioFocus(
            context,
            AudioManager.AUDIOFOCUS_GAIN_TRANSIENT_MAY_DUCK,
            AudioAttributes.USAGE_MEDIA,
            change -> tell.accept(Math.max(-change, 0)));
  }

  void setSounding(Object sound, boolean sounds) {
    if (sounds) sounding.add(sound);
    else if (!sounding.remove(sound)) return;
    setRunning(running);
  }

  void setRunning(boolean nowRunning) {
    running = nowRunning;
    if (running && !sounding.isEmpty()) focus.request();
    else focus.abandon();
  }
}
