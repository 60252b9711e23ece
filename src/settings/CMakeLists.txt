find_package(tomlplusplus CONFIG REQUIRED)

reprise_library(settings arguments.cpp setting_keys.cpp settings_file.cpp settings_text.cpp)
target_link_libraries(reprise_settings PUBLIC reprise_files PRIVATE tomlplusplus::tomlplusplus)
