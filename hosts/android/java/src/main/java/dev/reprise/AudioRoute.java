package dev.reprise;

import android.content.Context;
import android.media.AudioDeviceCallback;
import android.media.AudioDeviceInfo;
import android.media.AudioManager;
import android.os.Build;
import java.util.HashSet;
import java.util.Set;

/** On API 28 and 29 a stream can miss that headphones came or went. This tells it. Main thread. */
final class AudioRoute extends AudioDeviceCallback {
  private final AudioManager manager;
  private final Runnable onChange;
  private Set<Integer> outputs = new HashSet<>();

  AudioRoute(Context context, Runnable onChange) {
    manager = context.getApplicationContext().getSystemService(AudioManager.class);
    this.onChange = onChange;
  }

  void watch() {
    if (Build.VERSION.SDK_INT != 28 && Build.VERSION.SDK_INT != 29) return;
    outputs = currentOutputs();
    manager.registerAudioDeviceCallback(this, EngineEvents.MAIN);
  }

  void stopWatching() {
    manager.unregisterAudioDeviceCallback(this);
  }

  @Override
  public void onAudioDevicesAdded(AudioDeviceInfo[] added) {
    compare();
  }

  @Override
  public void onAudioDevicesRemoved(AudioDeviceInfo[] removed) {
    compare();
  }

  // The callbacks also come for microphones, and at first for every device that is already there.
  private void compare() {
    Set<Integer> before = outputs;
    outputs = currentOutputs();
    if (!outputs.equals(before)) onChange.run();
  }

  private Set<Integer> currentOutputs() {
    Set<Integer> ids = new HashSet<>();
    for (AudioDeviceInfo device : manager.getDevices(AudioManager.GET_DEVICES_OUTPUTS)) {
      ids.add(device.getId());
    }
    return ids;
  }
}
