# Turns the shader SOURCE into the header STEM.h. INCLUDE_DIR is a list, and DEFINE is optional.

cmake_path(GET STEM PARENT_PATH folder)
cmake_path(GET STEM FILENAME name)
file(MAKE_DIRECTORY "${folder}")
list(TRANSFORM INCLUDE_DIR PREPEND -I OUTPUT_VARIABLE options)
if(DEFINE)
  list(APPEND options "-D${DEFINE}")
endif()
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND "${GLSLANG}" --quiet -V ${options} --depfile "${STEM}.d" -o "${STEM}.spv"
    "${SOURCE}")
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE glsl
  COMMAND "${SPIRV_CROSS}" --es --version 300 "${STEM}.spv")

file(READ "${STEM}.d" dependencies)
string(REPLACE "${name}.spv:" "${name}.h:" dependencies "${dependencies}")
file(WRITE "${STEM}.d" "${dependencies}")

# Only the GLSL needs the names, which are a sixth of the SPIR-V.
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND "${GLSLANG}" --quiet -V -g0 ${options} -o "${STEM}.spv" "${SOURCE}")

string(REGEX REPLACE "\n[ \n]+" "\n" glsl "${glsl}")
file(READ "${STEM}.spv" bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
string(MAKE_C_IDENTIFIER "${name}" namespace)
file(WRITE "${STEM}.h" "#pragma once
#include <cstdint>
#include <span>
#include <string_view>
namespace ${namespace} {
inline constexpr std::string_view kGlsl = R\"glsl(${glsl})glsl\";
#ifdef REPRISE_NO_VULKAN
inline constexpr std::span<const std::uint32_t> kSpirv;
#else
inline constexpr std::uint32_t kSpirv[] = {
${words}};
#endif
}
")
