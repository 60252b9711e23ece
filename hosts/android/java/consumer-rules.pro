# Native code finds these by name.
-keepclasseswithmembernames,includedescriptorclasses class dev.reprise.** { native <methods>; }
-keep class dev.reprise.** extends dev.reprise.CStruct { <init>(); <fields>; }
-keep class dev.reprise.RepriseException { <init>(int, java.lang.String); }
-keepclassmembers class dev.reprise.EngineEvents, dev.reprise.Reply, dev.reprise.GameNative {
  void on*(...);
}
-keepclassmembers class com.google.androidgamesdk.GameActivity { *** getImeEditorInfo(); }

# Only compilers read the null annotations.
-dontwarn org.jspecify.annotations.**
