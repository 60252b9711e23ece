reprise_library(viewer camera_rig.cpp model_set.cpp orbit_gesture.cpp shown_clips.cpp
  shown_model.cpp view_sound.cpp viewer.cpp)
target_link_libraries(reprise_viewer PUBLIC reprise_host)
