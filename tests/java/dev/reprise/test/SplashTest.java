package dev.reprise.test;

import static android.Manifest.permission.CAMERA;
import static android.Manifest.permission.RECORD_AUDIO;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;
import static org.robolectric.Shadows.shadowOf;

import android.app.ActivityManager;
import android.app.AlertDialog;
import android.app.Application;
import android.content.Intent;
import android.content.pm.ConfigurationInfo;
import android.net.Uri;
import dev.reprise.SplashActivity;
import org.junit.Test;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.shadows.ShadowActivityManager;
import org.robolectric.shadows.ShadowAlertDialog;

public class SplashTest extends SdkTest {
  private static final Uri LEVEL = Uri.parse("content://com.example.files/level.glb");

  private final Application application = RuntimeEnvironment.getApplication();

  private ActivityController<SplashActivity> launchOn(int glesVersion, long memoryMb) {
    ShadowActivityManager device = shadowOf(application.getSystemService(ActivityManager.class));
    ConfigurationInfo configuration = new ConfigurationInfo();
    configuration.reqGlEsVersion = glesVersion;
    device.setDeviceConfigurationInfo(configuration);
    ActivityManager.MemoryInfo memory = new ActivityManager.MemoryInfo();
    memory.totalMem = memoryMb << 20;
    device.setMemoryInfo(memory);
    Intent intent = new Intent(application, SplashActivity.class).putExtra("args", "--gpu=vulkan");
    intent.setDataAndType(LEVEL, "model/gltf-binary");
    intent.addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION | Intent.FLAG_ACTIVITY_NEW_TASK);
    return Robolectric.buildActivity(SplashActivity.class, intent).setup();
  }

  private void assertGameStarted(SplashActivity splash) {
    Intent game = shadowOf(application).getNextStartedActivity();
    assertEquals(StoreActivity.class.getName(), game.getComponent().getClassName());
    assertEquals("--gpu=vulkan", game.getStringExtra("args"));
    assertEquals(LEVEL, game.getData());
    assertEquals("model/gltf-binary", game.getType());
    assertEquals(Intent.FLAG_GRANT_READ_URI_PERMISSION, game.getFlags());
    assertNull(shadowOf(application).getNextStartedActivity());
    assertTrue(splash.isFinishing());
  }

  @Test
  public void startsTheGameAndFinishes() {
    shadowOf(application).grantPermissions(CAMERA, RECORD_AUDIO);
    assertGameStarted(launchOn(0x30002, 4000).get());
  }

  @Test
  public void asksOnceForWhatIsMissingEvenIfRecreated() {
    shadowOf(application).grantPermissions(CAMERA);
    ActivityController<SplashActivity> splash = launchOn(0x30000, 4000);
    var request = shadowOf(splash.get()).getLastRequestedPermission();
    assertArrayEquals(new String[] {RECORD_AUDIO}, request.requestedPermissions);
    shadowOf(application).clearNextStartedActivities();

    assertNull(shadowOf(splash.recreate().get()).getLastRequestedPermission());
    splash.get().onRequestPermissionsResult(request.requestCode, new String[0], new int[0]);
    assertGameStarted(splash.get());
  }

  @Test
  public void saysWhyADeviceCannotRunTheGame() {
    launchOn(0x30000, 900);
    assertEquals(
        "This game needs a device with 1500 MB of memory.",
        shadowOf(ShadowAlertDialog.getLatestAlertDialog()).getMessage().toString());

    SplashActivity splash = launchOn(0x20000, 4000).get();
    AlertDialog dialog = ShadowAlertDialog.getLatestAlertDialog();
    assertTrue(shadowOf(dialog).getMessage().toString().contains("OpenGL ES 3.0"));
    dialog.getButton(AlertDialog.BUTTON_POSITIVE).performClick();
    idle();
    assertTrue(splash.isFinishing());
    assertNull(shadowOf(application).getNextStartedActivity());
  }
}
