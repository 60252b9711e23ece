<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp" android:height="48dp"
    android:viewportWidth="48" android:viewportHeight="48">
  <path android:fillColor="#FFD54A" android:pathData="M24,4L8,22L24,44Z" />
  <path android:fillColor="#F09A1A" android:pathData="M24,4L40,22L24,44Z" />
</vector>
