reprise_library(viewer camera_rig.cpp model_set.cpp orbit_gesture.cpp package_states.cpp
  shown_clips.cpp shown_model.cpp shown_package.cpp view_sound.cpp viewer.cpp)
target_link_libraries(reprise_viewer PUBLIC reprise_host)
