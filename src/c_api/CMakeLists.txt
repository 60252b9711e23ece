# All of reprise/reprise.h but reprise_create, which a platform in hosts/embedding defines.
reprise_library(c_api call.cpp callbacks.cpp embedded_game.cpp embedding.cpp engine_calls.cpp
  model_calls.cpp view_calls.cpp viewer_calls.cpp)
target_link_libraries(reprise_c_api PUBLIC reprise_engine reprise_settings reprise_viewer)
