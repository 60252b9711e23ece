# Box2D 3 has another API.
find_package(box2d 2.4 CONFIG QUIET)
if(NOT TARGET Reprise::desktop OR NOT box2d_FOUND OR box2d_VERSION VERSION_GREATER_EQUAL 3)
  message(STATUS "Leaving out the physics example, which needs the desktop and Box2D 2.4")
  return()
endif()

add_executable(physics physics.cpp)
target_link_libraries(physics PRIVATE Reprise::desktop box2d::box2d)
