reprise_simulator_extension(phone
  SOURCES hardware.cpp phone_steps.cpp sensors.cpp services.cpp window_state.cpp
  STEPS
    "locale TEXT"
    "launch_link TEXT"
    "link TEXT"
    "clipboard TEXT"
    "grant TEXT"
    "revoke TEXT"
    "sensor accelerometer|gravity|gyroscope X:-1000.0..1000.0 Y:-1000.0..1000.0 Z:-1000.0..1000.0"
    "phone_lacks vibrator|gyroscope|browser"
    "expect vibration begun|off"
    "expect sensor accelerometer|gravity|gyroscope on|off"
    "expect screen kept_on|free"
    "expect bars hidden|shown"
    "expect cutout default|avoided|drawn_under"
    "expect orientation default|any|portrait|landscape|locked"
    "expect gesture_exclusion TEXT"
    "expect permission_request TEXT"
    "expect url TEXT"
    "expect clipboard TEXT"
  FAULTS
    "locale ar-EG,en-US" "locale zh-Hans-CN" "launch_link game:launched" "link game:opened"
    "clipboard pasted" "grant CAMERA" "revoke CAMERA" "sensor accelerometer 3 0 9"
    "sensor gyroscope 0 1 0" "thermal_status 0" "thermal_status 3")
