include(RepriseAndroidGame)

# On Linux the same sources compile against the simulator's headers, and the NDK's symbols stay
# undefined until the simulator loads the game.
if(ANDROID)
  set(ndk android log)
else()
  set(ndk reprise_ndk_headers)
endif()

add_subdirectory(audio)

reprise_library(android_services services/android_host.cpp services/asset_mount.cpp
  services/choreographer_pump.cpp services/native_window.cpp services/power.cpp)
target_link_libraries(reprise_android_services
  PUBLIC ${ndk} reprise_engine reprise_settings
  PRIVATE reprise_gpu_android reprise_android_audio ${CMAKE_DL_LIBS})

reprise_library(activity activity/activity.cpp activity/activity_host.cpp activity/android_api.cpp
  activity/activity_input.cpp activity/editor_text.cpp
  activity/game_sources.cpp activity/input_translator.cpp activity/java.cpp activity/java_bridge.cpp
  activity/java_scope.cpp activity/ui_thread.cpp activity/window_facts.cpp
  phone/android_phone.cpp phone/other_apps.cpp phone/permissions.cpp phone/sensors.cpp
  phone/vibrator.cpp phone/window_wishes.cpp)
target_link_libraries(reprise_activity PUBLIC reprise_android_services)

# Nothing in a game refers to these symbols, so the linker is told to keep them.
reprise_library(native_activity activity/native_activity.cpp)
target_link_options(reprise_native_activity INTERFACE "LINKER:--undefined=ANativeActivity_onCreate")
set(entries reprise_native_activity)

if(ANDROID)
  find_package(game-activity CONFIG QUIET)
endif()
if(game-activity_FOUND OR NOT ANDROID)
  reprise_library(game_activity activity/game_activity.cpp)
  target_link_options(reprise_game_activity INTERFACE "LINKER:--undefined=GameActivity_onCreate")
  list(APPEND entries reprise_game_activity)
endif()
if(game-activity_FOUND)
  target_link_libraries(reprise_game_activity PRIVATE game-activity::game-activity_static)
  target_link_options(reprise_game_activity INTERFACE
    "LINKER:--undefined=Java_com_google_androidgamesdk_GameActivity_initializeNativeCode")
endif()

foreach(entry IN LISTS entries)
  target_link_libraries(${entry}
    PUBLIC reprise_activity_jni reprise_activity)
  target_link_options(${entry} INTERFACE "LINKER:--undefined=reprise_game_set_arguments")
endforeach()
foreach(target reprise_android_services reprise_activity ${entries})
  reprise_use_private_headers(${target})
endforeach()
