<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-feature android:glEsVersion="0x00030000" android:required="true" />
  <application android:label="Showroom" android:theme="@android:style/Theme.Material.Light.NoActionBar">
    <activity android:name=".ListActivity" android:exported="true">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
    <activity android:name=".ProductActivity" />
    <activity android:name=".AvatarActivity" />
    <activity android:name=".ChimesActivity" />
  </application>
</manifest>
