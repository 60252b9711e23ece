package dev.reprise;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.AlertDialog;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Bundle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the device, asks for permissions, starts the game and finishes. Its theme gives the
 * picture, and its meta-data in the manifest the rest.
 */
public class SplashActivity extends Activity {
  /** The class of the game's activity; by default {@link RepriseActivity}. */
  public static final String META_GAME = "dev.reprise.game";

  /** Run-time permissions, separated by commas. */
  public static final String META_PERMISSIONS = "dev.reprise.permissions";

  /** Compared with what the system reports, which is less than a device's advertised memory. */
  public static final String META_MIN_MEMORY_MB = "dev.reprise.min_memory_mb";

  private static final String SAVED_ASKING = "dev.reprise.asking";
  private static final int PERMISSION_REQUEST = 1;
  private static final int GLES_3 = 0x30000;
  private static final int URI_GRANTS =
      Intent.FLAG_GRANT_READ_URI_PERMISSION | Intent.FLAG_GRANT_WRITE_URI_PERMISSION;

  private @Nullable AlertDialog refusal;
  private boolean asking;

  public SplashActivity() {}

  /** Returns why the game cannot run here, in words for the player, or null if it can. */
  protected @Nullable CharSequence checkDevice() {
    ActivityManager manager = getSystemService(ActivityManager.class);
    if (manager.getDeviceConfigurationInfo().reqGlEsVersion < GLES_3) {
      return getString(R.string.reprise_needs_gles3);
    }
    ActivityManager.MemoryInfo memory = new ActivityManager.MemoryInfo();
    manager.getMemoryInfo(memory);
    int needed = GameLink.metaDataOf(this).getInt(META_MIN_MEMORY_MB);
    return memory.totalMem >> 20 < needed ? getString(R.string.reprise_needs_memory, needed) : null;
  }

  /** By default the game starts, whatever was denied. */
  protected void onPermissionsAnswered(List<String> denied) {
    startGame();
  }

  /** Passes on this activity's data and extras. */
  protected final void startGame() {
    String name = GameLink.metaDataOf(this).getString(META_GAME, RepriseActivity.class.getName());
    Intent game =
        new Intent().setClassName(this, name.startsWith(".") ? getPackageName() + name : name);
    Intent own = getIntent();
    game.setDataAndType(own.getData(), own.getType()).putExtras(own);
    // The right to read another app's content ends with this activity, unless it is handed on.
    game.setClipData(own.getClipData());
    // By this the game knows that the link is an old one.
    game.addFlags(own.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY);
    startActivity(game.addFlags(own.getFlags() & URI_GRANTS));
    finish();
  }

  @Override
  protected void onCreate(@Nullable Bundle savedState) {
    super.onCreate(savedState);
    // The system's dialog outlives a recreation, and answers the new activity.
    asking = savedState != null && savedState.getBoolean(SAVED_ASKING);
    if (asking) return;
    CharSequence reason = checkDevice();
    if (reason != null) {
      refusal =
          new AlertDialog.Builder(this)
              .setMessage(reason)
              .setCancelable(false)
              .setPositiveButton(android.R.string.ok, (dialog, button) -> finish())
              .show();
      return;
    }
    List<String> missing = missingPermissions();
    asking = !missing.isEmpty();
    if (asking) {
      requestPermissions(missing.toArray(new String[0]), PERMISSION_REQUEST);
    } else {
      onPermissionsAnswered(missing);
    }
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    if (request != PERMISSION_REQUEST || !asking) return;
    asking = false;
    onPermissionsAnswered(missingPermissions()); // The arrays are empty after an interruption.
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putBoolean(SAVED_ASKING, asking);
  }

  @Override
  protected void onDestroy() {
    if (refusal != null) refusal.dismiss();
    super.onDestroy();
  }

  private List<String> missingPermissions() {
    List<String> missing = new ArrayList<>();
    for (String name :
        GameLink.metaDataOf(this).getString(META_PERMISSIONS, "").split("[,\\s]+", -1)) {
      if (!name.isEmpty() && checkSelfPermission(name) != PackageManager.PERMISSION_GRANTED) {
        missing.add(name);
      }
    }
    return missing;
  }
}
