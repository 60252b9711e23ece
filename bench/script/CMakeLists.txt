if(REPRISE_WITH_LUA)
  reprise_benchmark(script SOURCES script_bench.cpp LIBRARIES reprise_script)
endif()
