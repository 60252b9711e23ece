# The starter's files are compiled into the command.
set(starter "${PROJECT_SOURCE_DIR}/examples/starter_game")
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${starter}" "${starter}/*")
set(rows "")
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${starter}/${name}")
  file(READ "${starter}/${name}" text)
  string(APPEND rows "{\"${name}\", R\"starter(${text})starter\"},\n")
endforeach()
file(CONFIGURE OUTPUT starter_files.inc CONTENT "@rows@" @ONLY)

add_library(new_command OBJECT new_command.cpp)
reprise_use_private_headers(new_command)
target_include_directories(new_command PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(new_command PRIVATE reprise_base)

reprise_command(new)
target_link_libraries(reprise PRIVATE new_command)
