# reprise_add_shader(TARGET NAME [VERTEX FILE] [FRAGMENT FILE]) builds a game's GLSL into the
# engine's mesh shaders, for both back ends. TARGET can then include "NAME.shader.h", which defines
# the reprise::Shader shaders::NAME. Call it in the folder that made TARGET.
function(reprise_add_shader target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "VERTEX;FRAGMENT" "")
  if(arg_UNPARSED_ARGUMENTS OR NOT (arg_VERTEX OR arg_FRAGMENT))
    message(FATAL_ERROR "usage: reprise_add_shader(TARGET NAME [VERTEX FILE] [FRAGMENT FILE])")
  endif()
  if(NOT name MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
    message(FATAL_ERROR "reprise_add_shader: '${name}' must be a C++ name")
  endif()
  # Both run on the build machine, also when cross-compiling.
  find_program(REPRISE_GLSLANG NAMES glslangValidator glslang REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  find_program(REPRISE_SPIRV_CROSS spirv-cross REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileShader.cmake")
  set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders")  # In a package.
  if(NOT IS_DIRECTORY "${sources}")
    cmake_path(REPLACE_FILENAME CMAKE_CURRENT_FUNCTION_LIST_DIR src OUTPUT_VARIABLE sources)
  endif()

  set(headers "${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders")
  set(folder "${headers}/${name}")
  set(includes "${sources}" "${folder}")
  set(files "")
  foreach(stage vertex fragment)
    string(TOUPPER ${stage} keyword)
    set(code "${folder}/game_${stage}_code.glsl")
    list(APPEND files "${code}")
    if(NOT arg_${keyword})
      file(CONFIGURE OUTPUT "${code}" CONTENT "void ${stage}() {}\n")
      continue()
    endif()
    cmake_path(ABSOLUTE_PATH arg_${keyword} NORMALIZE OUTPUT_VARIABLE file)
    set(copy "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyShaderCode.cmake")
    add_custom_command(OUTPUT "${code}"
      COMMAND "${CMAKE_COMMAND}" "-DFROM=${file}" "-DTO=${code}" -P "${copy}"
      DEPENDS "${file}" "${copy}"
      DEPFILE "${code}.d"
      VERBATIM)
  endforeach()

  set(text "#pragma once\n#include <reprise/drawing.h>\n")
  set(fields "")
  foreach(source mesh.vert mesh.frag depth.frag shadow.frag)
    set(stem "${name}.${source}")
    add_custom_command(OUTPUT "${folder}/${stem}.h"
      COMMAND "${CMAKE_COMMAND}" "-DGLSLANG=${REPRISE_GLSLANG}"
        "-DSPIRV_CROSS=${REPRISE_SPIRV_CROSS}" "-DINCLUDE_DIR=${includes}" -DDEFINE=GAME_CODE
        "-DSOURCE=${sources}/render/shaders/${source}" "-DSTEM=${folder}/${stem}" -P "${script}"
      DEPENDS ${files} "${script}"
      DEPFILE "${folder}/${stem}.d"
      COMMENT "Building shader ${stem}"
      VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${stem}.h")
    string(MAKE_C_IDENTIFIER "${stem}" namespace)
    string(APPEND text "#include \"${name}/${stem}.h\"\n")
    string(APPEND fields "{${namespace}::kGlsl, ${namespace}::kSpirv},\n")
  endforeach()
  string(APPEND text "namespace shaders {\ninline constexpr reprise::Shader ${name} = {\n${fields}};\n}\n")
  file(CONFIGURE OUTPUT "${headers}/${name}.shader.h" CONTENT "@text@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE "${headers}")
endfunction()
