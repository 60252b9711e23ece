find_package(tomlplusplus CONFIG REQUIRED)

reprise_library(settings arguments.cpp setting_keys.cpp settings_file.cpp settings_text.cpp)
target_link_libraries(reprise_settings PUBLIC reprise_files)
# Its headers alone, since settings_file.cpp configures it.
target_include_directories(reprise_settings SYSTEM PRIVATE
  "$<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>")
set_source_files_properties(settings_file.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
