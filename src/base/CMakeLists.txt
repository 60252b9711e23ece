reprise_library(base log.cpp one_line.cpp thread_role.cpp)
target_link_libraries(reprise_base PUBLIC Threads::Threads fmt::fmt)
