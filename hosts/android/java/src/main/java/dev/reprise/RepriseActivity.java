package dev.reprise;

import android.app.NativeActivity;
import android.content.Intent;
import android.os.Bundle;
import org.jspecify.annotations.Nullable;

/** A NativeActivity with a {@link GameLink}. Name it in the manifest, or a subclass of it. */
public class RepriseActivity extends NativeActivity {
  private @Nullable GameLink link;

  public RepriseActivity() {}

  /** From this class's onCreate on. */
  public final GameLink getGameLink() {
    if (link == null) throw new IllegalStateException("call super.onCreate first");
    return link;
  }

  /** Gets each of the game's messages, on the main thread. */
  protected void onGameMessage(String message) {}

  @Override
  protected void onCreate(@Nullable Bundle savedState) {
    link = GameLink.attach(this);
    link.setMessageListener(this::onGameMessage);
    super.onCreate(savedState);
  }

  @Override
  protected void onNewIntent(Intent intent) {
    super.onNewIntent(intent);
    getGameLink().onNewIntent(intent);
  }
}
