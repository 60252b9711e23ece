# All of reprise/reprise.h but reprise_create, which a platform in hosts/embedding defines.
reprise_library(c_api animation_calls.cpp call.cpp callbacks.cpp camera_calls.cpp embedded_game.cpp
  embedding.cpp engine_calls.cpp model_calls.cpp source_calls.cpp view_calls.cpp viewer_calls.cpp)
target_link_libraries(reprise_c_api PUBLIC reprise_engine reprise_settings reprise_viewer)
