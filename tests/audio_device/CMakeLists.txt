add_library(pulse_server STATIC pulse_server.cpp)
target_link_libraries(pulse_server PUBLIC test_support)
