find_package(SPNG REQUIRED)

reprise_test(examples SOURCES examples_test.cpp LIBRARIES reprise_files SPNG::SPNG
  NEEDS reprise effects effects_game grid_hook grid_hook_game)
foreach(example dear_imgui physics)
  if(TARGET ${example})
    add_dependencies(examples_test ${example})
  endif()
endforeach()
