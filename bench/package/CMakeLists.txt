if(REPRISE_WITH_LUA)
  reprise_benchmark(package SOURCES package_bench.cpp LIBRARIES reprise_shared NEEDS reprise)
  target_include_directories(package_bench PRIVATE ..)
endif()
