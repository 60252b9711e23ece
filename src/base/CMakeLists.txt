reprise_library(base exceptions.cpp log.cpp memory_reserve.cpp one_line.cpp result.cpp thread_role.cpp
  trace.cpp)
target_sources(reprise_base PRIVATE os/draft_file.cpp os/file.cpp os/folder.cpp os/pages.cpp
  os/text.cpp)
target_sources(reprise_base PRIVATE os/large_blocks.cpp os/thread.cpp)
target_link_libraries(reprise_base PUBLIC Threads::Threads fmt::fmt)
if(ANDROID)
  target_sources(reprise_base PRIVATE os/language.cpp)
endif()
