<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="reprise_needs_gles3">This game needs OpenGL ES 3.0, which this device lacks.</string>
  <string name="reprise_needs_memory">This game needs a device with %1$d MB of memory.</string>
</resources>
