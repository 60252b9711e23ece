package game;

import android.content.Intent;
import android.os.Bundle;
import com.google.androidgamesdk.GameActivity;
import dev.reprise.GameLink;

public class MainActivity extends GameActivity {
  @Override
  protected void onCreate(Bundle savedState) {
    GameLink.attach(this); // For Back, audio focus, split screen and messages.
    super.onCreate(savedState);
  }

  @Override
  protected void onNewIntent(Intent intent) {
    super.onNewIntent(intent);
    GameLink.attach(this).onNewIntent(intent); // For links that come while the game runs.
  }
}
