package dev.reprise;

import org.jspecify.annotations.Nullable;

/**
 * A view's sound, which goes on from where it was when the view returns to a window. Main thread.
 */
final class ViewSound {
  private @Nullable ModelSource source;
  private SoundOptions options = SoundOptions.ONCE;
  private @Nullable NativeView bound;
  private boolean visible;
  private long request;

  void bind(NativeView view) {
    bound = view;
    if (source != null) send();
  }

  void unbind() {
    NativeView view = bound;
    if (view == null) return;
    if (source != null) {
      PlayStatus status = new PlayStatus(view);
      if (status.sounding) options = options.withStart(status.soundTime);
    }
    view.engine.soundFocus.setSounding(this, false);
    bound = null;
  }

  void setVisible(boolean nowVisible) {
    visible = nowVisible;
    updateFocus();
  }

  boolean isAskedFor() {
    return source != null;
  }

  /** A null source stops it. */
  void play(@Nullable ModelSource newSource, SoundOptions newOptions) {
    source = newSource;
    options = newOptions;
    send();
  }

  /** Returns whether it is that of the sound that was asked for last. */
  boolean onEnded(long endedRequest) {
    if (source == null || endedRequest != request) return false;
    source = null;
    updateFocus();
    return true;
  }

  private void send() {
    NativeView view = bound;
    if (view == null) return;
    ModelSource file = source;
    updateFocus(); // First, so that nothing is heard during a phone call.
    if (view.call(
        (to, id) ->
            request =
                reprise_play_sound(to, id, file == null ? null : file.struct(), options.struct))) {
      return;
    }
    source = null;
    updateFocus();
  }

  private void updateFocus() {
    if (bound != null) bound.engine.soundFocus.setSounding(this, source != null && visible);
  }

  private static native long reprise_play_sound(
      long engine, int view, ModelSource.@Nullable Struct source, SoundOptions.Struct options);
}
