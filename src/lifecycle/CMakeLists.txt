reprise_library(lifecycle event.cpp machine.cpp)
