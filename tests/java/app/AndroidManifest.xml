<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.reprise.test">
  <uses-sdk android:minSdkVersion="24" android:targetSdkVersion="36" />
  <application android:theme="@android:style/Theme.Material.NoActionBar">
    <activity android:name="dev.reprise.example.ViewerActivity" />
    <activity android:name=".ViewTest$LayoutActivity" />
    <activity android:name=".StoreActivity">
      <meta-data android:name="android.app.lib_name" android:value="java_test_game" />
    </activity>
    <activity android:name=".GameActivityTest$OtherKindOfActivity">
      <meta-data android:name="android.app.lib_name" android:value="java_test_game" />
    </activity>
    <activity android:name="dev.reprise.SplashActivity" android:exported="true">
      <meta-data android:name="dev.reprise.game" android:value=".StoreActivity" />
      <meta-data android:name="dev.reprise.min_memory_mb" android:value="1500" />
      <meta-data android:name="dev.reprise.permissions"
          android:value="android.permission.CAMERA, android.permission.RECORD_AUDIO" />
    </activity>
  </application>
</manifest>
