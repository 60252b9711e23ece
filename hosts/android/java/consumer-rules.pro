# Native code finds these by name. libreprise_jni.so registers every method of Native as it loads,
# so even those that an app never calls must stay.
-keep,includedescriptorclasses class dev.reprise.Native { native <methods>; }
-keep class dev.reprise.EngineEvents { void onEvent(int, int, int, byte[], float[]); }
-keep class dev.reprise.GameNative {
  native <methods>;
  static void onMessage(byte[]);
  static void onStateChanged();
}
-keepclassmembers class com.google.androidgamesdk.GameActivity { *** getImeEditorInfo(); }

# Only compilers read the null annotations.
-dontwarn org.jspecify.annotations.**
