find_package(OpenGLES REQUIRED)

reprise_add_android_game(effects_game SOURCES effects.cpp)
reprise_add_shader(effects_game flag VERTEX flag.vert FRAGMENT flag.frag)

reprise_add_android_game(grid_hook_game SOURCES grid_hook.cpp)
target_link_libraries(grid_hook_game PRIVATE OpenGLES::OpenGLES)

if(TARGET Reprise::desktop)
  add_executable(effects effects.cpp)
  target_link_libraries(effects PRIVATE Reprise::desktop)
  reprise_add_shader(effects flag VERTEX flag.vert FRAGMENT flag.frag)

  add_executable(grid_hook grid_hook.cpp)
  target_link_libraries(grid_hook PRIVATE Reprise::desktop OpenGLES::OpenGLES)
endif()
