find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(reprise flags.cpp)
reprise_use_private_headers(reprise)
target_link_libraries(reprise PRIVATE reprise_base CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS reprise DESTINATION bin)

# reprise_command(NAME) adds the subcommand that `Command NAME_command()` describes.
function(reprise_command name)
  set_property(TARGET reprise APPEND PROPERTY COMMAND_NAMES ${name})
endfunction()

# Each folder adds its own commands, sources and libraries to the target.
if(ANDROID)
  add_subdirectory(sim)
else()
  add_subdirectory(play)
  add_subdirectory(mix)
  add_subdirectory(sim)
  add_subdirectory(new)
endif()

get_property(names TARGET reprise PROPERTY COMMAND_NAMES)
list(TRANSFORM names REPLACE ".+" "Command \\0_command()@END@" OUTPUT_VARIABLE declarations)
list(TRANSFORM names APPEND "_command()" OUTPUT_VARIABLE calls)
list(JOIN declarations "\n" declarations)
string(REPLACE "@END@" ";" declarations "${declarations}")
list(JOIN calls ", " calls)
configure_file(main.cpp.in main.cpp @ONLY)
target_sources(reprise PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/main.cpp")
