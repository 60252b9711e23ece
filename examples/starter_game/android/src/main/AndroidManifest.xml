<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-feature android:glEsVersion="0x00030000" android:required="true" />
  <uses-permission android:name="android.permission.VIBRATE" />
  <application
      android:label="My Game"
      android:icon="@mipmap/icon"
      android:appCategory="game"
      android:theme="@style/Game">
    <activity
        android:name="dev.reprise.RepriseActivity"
        android:exported="true"
        android:launchMode="singleTop"
        android:configChanges="orientation|screenSize|screenLayout|smallestScreenSize|keyboard|keyboardHidden|navigation|density|locale|layoutDirection">
      <meta-data android:name="android.app.lib_name" android:value="game" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
