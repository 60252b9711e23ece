reprise_library(viewer orbit_gesture.cpp viewer.cpp)
target_link_libraries(reprise_viewer PUBLIC reprise_host)
