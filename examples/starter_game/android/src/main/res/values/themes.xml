<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Game" parent="android:Theme.Material.NoActionBar.Fullscreen" />
</resources>
