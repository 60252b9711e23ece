reprise_library(viewer orbit_gesture.cpp viewer.cpp viewer_setup.cpp)
target_link_libraries(reprise_viewer PUBLIC reprise_scene)
