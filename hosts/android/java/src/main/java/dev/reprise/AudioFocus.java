package dev.reprise;

import android.content.Context;
import android.media.AudioAttributes;
import android.media.AudioFocusRequest;
import android.media.AudioManager;
import android.os.Build;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Holds the audio focus for a game or a view, and tells what becomes of it. Main thread. */
final class AudioFocus implements AudioManager.OnAudioFocusChangeListener {
  private final AudioManager manager;
  private final int gain;
  private final int usage;
  private final IntConsumer tell;
  private @Nullable Object request; // An AudioFocusRequest, a class that is new in API 26.
  private boolean held;

  /** All three are in AudioManager's and AudioAttributes' values. */
  AudioFocus(Context context, int gain, int usage, IntConsumer tell) {
    this.gain = gain;
    this.usage = usage;
    this.tell = tell;
    manager = context.getApplicationContext().getSystemService(AudioManager.class);
  }

  void tellDeviceRate() {
    GameNative.setAudioHints(
        property(AudioManager.PROPERTY_OUTPUT_SAMPLE_RATE),
        property(AudioManager.PROPERTY_OUTPUT_FRAMES_PER_BUFFER));
  }

  @SuppressWarnings("deprecation") // For API 24 and 25.
  void request() {
    if (held) return;
    int answer;
    if (Build.VERSION.SDK_INT >= 26) {
      AudioFocusRequest built =
          new AudioFocusRequest.Builder(gain)
              .setAudioAttributes(new AudioAttributes.Builder().setUsage(usage).build())
              .setAcceptsDelayedFocusGain(true)
              .setOnAudioFocusChangeListener(this)
              .build();
      request = built;
      answer = manager.requestAudioFocus(built);
    } else {
      answer = manager.requestAudioFocus(this, AudioManager.STREAM_MUSIC, gain);
    }
    // During a phone call it is refused or delayed, and the game must stay silent.
    held = answer != AudioManager.AUDIOFOCUS_REQUEST_FAILED;
    tell.accept(
        answer == AudioManager.AUDIOFOCUS_REQUEST_GRANTED
            ? AudioManager.AUDIOFOCUS_GAIN
            : AudioManager.AUDIOFOCUS_LOSS_TRANSIENT);
  }

  @SuppressWarnings("deprecation") // For API 24 and 25.
  void abandon() {
    if (request != null) {
      manager.abandonAudioFocusRequest((AudioFocusRequest) request);
    } else if (held) {
      manager.abandonAudioFocus(this);
    }
    request = null;
    held = false;
  }

  @Override
  public void onAudioFocusChange(int change) {
    if (!held) return;
    if (change == AudioManager.AUDIOFOCUS_LOSS) abandon();
    tell.accept(change);
  }

  private int property(String key) {
    try {
      return Integer.parseInt(manager.getProperty(key));
    } catch (NumberFormatException unknown) {
      return 0;
    }
  }
}
