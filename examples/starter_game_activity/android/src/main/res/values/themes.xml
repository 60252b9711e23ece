<?xml version="1.0" encoding="utf-8"?>
<resources>
  <!-- A GameActivity is an AppCompatActivity, which starts only with an AppCompat theme. -->
  <style name="Game" parent="Theme.AppCompat.NoActionBar">
    <item name="android:windowFullscreen">true</item>
  </style>
</resources>
