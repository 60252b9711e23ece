<?xml version="1.0" encoding="utf-8"?>
<layer-list xmlns:android="http://schemas.android.com/apk/res/android">
  <item android:drawable="@color/icon_background" />
  <item android:drawable="@drawable/icon_foreground" />
</layer-list>
