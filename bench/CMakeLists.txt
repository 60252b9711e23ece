set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench/lib")

add_custom_target(benchmarks)

# reprise_benchmark(NAME SOURCES file... LIBRARIES target... [NEEDS target...]) makes the program
# NAME_bench, which `./dev bench` runs with no arguments. It is left out if the peer that it links,
# a target named PEER_peer, was not found.
function(reprise_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS")
  foreach(library IN LISTS arg_LIBRARIES)
    if(library MATCHES "_peer$" AND NOT TARGET ${library})
      message(NOTICE "The benchmark ${name} is left out, for want of ${library}.")
      return()
    endif()
  endforeach()
  add_executable(${name}_bench ${arg_SOURCES})
  reprise_use_private_headers(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE ${arg_LIBRARIES} test_support)
  if(arg_NEEDS)
    add_dependencies(${name}_bench ${arg_NEEDS})
  endif()
  add_dependencies(benchmarks ${name}_bench)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/CMakeLists.txt")
list(TRANSFORM folders REPLACE "/CMakeLists.txt" "")
# Others link it.
list(REMOVE_ITEM folders filament)
foreach(folder IN ITEMS filament LISTS folders)
  add_subdirectory(${folder})
endforeach()
