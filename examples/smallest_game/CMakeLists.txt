if(ANDROID)
  return()
endif()

add_executable(smallest_game game.cpp)
target_link_libraries(smallest_game PRIVATE Reprise::desktop)
