reprise_library(android_audio
  aaudio_backend.cpp android_audio.cpp opensles_backend.cpp opensles_direct_backend.cpp
  opensles_player.cpp)
reprise_use_private_headers(reprise_android_audio)
target_link_libraries(reprise_android_audio PUBLIC reprise_audio PRIVATE ${CMAKE_DL_LIBS})
if(ANDROID)
  target_link_libraries(reprise_android_audio PRIVATE OpenSLES)
else()
  target_link_libraries(reprise_android_audio PRIVATE reprise_ndk_headers)
endif()
