# It replaces operator new, so no sanitizer runs it.
reprise_test(large_blocks SOURCES large_blocks_test.cpp hoarding_heap.cpp
  LIBRARIES reprise_mixer reprise_scene)
