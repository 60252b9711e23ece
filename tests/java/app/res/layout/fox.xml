<?xml version="1.0" encoding="utf-8"?>
<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:app="http://schemas.android.com/apk/res-auto"
    android:layout_width="match_parent"
    android:layout_height="match_parent">

  <dev.reprise.RepriseView
      android:id="@+id/fox"
      android:layout_width="96dp"
      android:layout_height="64dp"
      app:repriseAsset="Fox.glb"
      app:repriseAnimation="Run"
      app:repriseTransparent="true" />
</FrameLayout>
