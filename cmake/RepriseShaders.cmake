# Shaders have one GLSL source, and are built into SPIR-V and GLSL ES 3.00.

# Both run on the build machine, also when cross-compiling.
find_program(REPRISE_GLSLANG NAMES glslangValidator glslang REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(REPRISE_SPIRV_CROSS spirv-cross REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# reprise_shaders(TARGET FILE...) lets the target include "mesh.vert.h" for the file mesh.vert. That
# defines mesh_vert::kGlsl and mesh_vert::kSpirv. A shader includes files as C++ in src/ does.
function(reprise_shaders target)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileShader.cmake")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    add_custom_command(OUTPUT "${folder}/${name}.h"
      COMMAND "${CMAKE_COMMAND}" "-DGLSLANG=${REPRISE_GLSLANG}"
        "-DSPIRV_CROSS=${REPRISE_SPIRV_CROSS}" "-DINCLUDE_DIR=${Reprise_SOURCE_DIR}/src"
        "-DSOURCE=${file}" "-DSTEM=${folder}/${name}" -P "${script}"
      DEPENDS "${file}" "${script}"
      DEPFILE "${folder}/${name}.d"
      COMMENT "Building shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.h")
  endforeach()
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
