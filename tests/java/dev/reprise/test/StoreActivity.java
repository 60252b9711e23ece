package dev.reprise.test;

import dalvik.system.BaseDexClassLoader;
import dev.reprise.GameLink;
import dev.reprise.RepriseActivity;
import java.io.File;

/** A game's activity with a shop; docs/java.md shows it. */
public class StoreActivity extends RepriseActivity {
  static SdkTest.Heard heard;

  @Override
  protected void onGameMessage(String message) {
    if (message.startsWith("buy ")) startPurchase(message.substring(4));
    heard.onMessage(message);
  }

  /** The billing library may answer on any thread, and after this activity has gone. */
  static void onPurchased(String product, String token) {
    GameLink.sendMessage("purchased " + product + " " + token);
  }

  private void startPurchase(String product) {
    heard.onMessage("billing " + product);
  }

  /** Robolectric's API 24 has no such folder. */
  @Override
  public File getObbDir() {
    return getFilesDir();
  }

  /** NativeActivity looks for the library with Android's kind of class loader. */
  @Override
  public ClassLoader getClassLoader() {
    return new BaseDexClassLoader("", null, "", super.getClassLoader()) {
      @Override
      public String findLibrary(String name) {
        return System.mapLibraryName(name);
      }

      @Override
      public String getLdLibraryPath() {
        return "";
      }
    };
  }
}
