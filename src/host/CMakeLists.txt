reprise_library(host phone.cpp phone_base.cpp timer_pump.cpp)
target_link_libraries(reprise_host PUBLIC reprise_audio reprise_lifecycle reprise_rhi reprise_scene)
