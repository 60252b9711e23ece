reprise_test(lifecycle SOURCES machine_test.cpp exhaustive_test.cpp LIBRARIES reprise_lifecycle)
# It takes tens of millions of transitions.
set_source_files_properties(exhaustive_test.cpp PROPERTIES COMPILE_OPTIONS -O2
  SKIP_PRECOMPILE_HEADERS ON)
