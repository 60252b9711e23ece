find_package(OpenGLES REQUIRED)

reprise_add_android_game(own_renderer_game SOURCES own_renderer.cpp)
target_link_libraries(own_renderer_game PRIVATE OpenGLES::OpenGLES)

if(TARGET Reprise::desktop)
  add_executable(own_renderer own_renderer.cpp)
  target_link_libraries(own_renderer PRIVATE Reprise::desktop OpenGLES::OpenGLES)
endif()
