find_package(nlohmann_json CONFIG REQUIRED)

reprise_library(timeline json_string.cpp timeline.cpp)
reprise_use_private_headers(reprise_timeline)
target_link_libraries(reprise_timeline PUBLIC reprise_base PRIVATE nlohmann_json::nlohmann_json)
