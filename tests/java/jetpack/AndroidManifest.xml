<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="dev.reprise.test">
  <uses-sdk android:minSdkVersion="24" android:targetSdkVersion="36" />
  <application android:theme="@style/Game" android:icon="@mipmap/icon">
    <activity android:name="androidx.activity.ComponentActivity" />
    <activity android:name=".ViewTest$LayoutActivity" android:theme="@android:style/Theme.Material.NoActionBar" />
    <activity android:name="dev.reprise.showroom.AvatarActivity" android:theme="@android:style/Theme.Material.Light.NoActionBar" />
    <activity android:name="dev.reprise.showroom.ChimesActivity" android:theme="@android:style/Theme.Material.Light.NoActionBar" />
    <activity android:name="dev.reprise.showroom.ListActivity" android:theme="@android:style/Theme.Material.Light.NoActionBar" />
    <activity android:name="dev.reprise.showroom.ProductActivity" android:theme="@android:style/Theme.Material.Light.NoActionBar" />
    <activity android:name=".StoreActivity">
      <meta-data android:name="android.app.lib_name" android:value="java_test_game" />
    </activity>
    <activity android:name="game.MainActivity">
      <meta-data android:name="android.app.lib_name" android:value="java_test_game" />
    </activity>
  </application>
</manifest>
