<?xml version="1.0" encoding="utf-8"?>
<!-- A launcher may crop all but a circle of 66 in the middle. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp"
    android:viewportWidth="108" android:viewportHeight="108">
  <path android:fillColor="#FF8030" android:pathData="M54,28L30,69L60,77Z" />
  <path android:fillColor="#C85A18" android:pathData="M54,28L60,77L78,65Z" />
</vector>
