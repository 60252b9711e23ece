package dev.reprise.test;

import dalvik.system.BaseDexClassLoader;
import dev.reprise.example.Billing;
import java.io.File;

/** The example's activity, with what it needs to run here. */
public class StoreActivity extends dev.reprise.example.StoreActivity {
  static SdkTest.Heard heard;

  final FakeStore store = new FakeStore();

  @Override
  protected Billing billing() {
    return store;
  }

  @Override
  protected void onGameMessage(String message) {
    super.onGameMessage(message);
    heard.onMessage(message);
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
