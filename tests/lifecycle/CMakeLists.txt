reprise_test(lifecycle SOURCES machine_test.cpp exhaustive_test.cpp LIBRARIES reprise_lifecycle)
# It takes tens of millions of transitions.
set_source_files_properties(exhaustive_test.cpp PROPERTIES COMPILE_OPTIONS -O2
  SKIP_PRECOMPILE_HEADERS ON)
# Unoptimised and emulated, they would take many minutes.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  target_compile_options(reprise_lifecycle PRIVATE -O2)
  set_target_properties(reprise_lifecycle PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
