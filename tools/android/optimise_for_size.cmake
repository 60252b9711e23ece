# Exceptions to compiling Reprise for size: what runs for each sample, vertex, pixel or draw.

# reprise_optimise(LEVEL PART FOLDER NAME...)
function(reprise_optimise level part folder)
  foreach(name IN LISTS ARGN)
    set(file "${reprise_root}src/${folder}/${name}.cpp")
    if(NOT EXISTS "${file}")
      message(FATAL_ERROR "${file} has gone: name what runs in its place.")
    endif()
    set_property(SOURCE "${file}" TARGET_DIRECTORY reprise_${part} APPEND
      PROPERTY COMPILE_OPTIONS "$<${optimised}:${level}>")
  endforeach()
endfunction()
reprise_optimise(-O2 mixer audio/mixer bus_processor feed kernels mix_core voice_player)
reprise_optimise(-Os render render draw_list frame_block mesh_pass)
reprise_optimise(-Os scene scene animator deform frame_access math node_tree picking
  cache/content_hash gltf/accessor images/mip_chain)

# Highway's three kinds of NEON differ in nothing that the mixer uses.
if(ANDROID_ABI STREQUAL "arm64-v8a")
  target_compile_definitions(reprise_mixer PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()

# This is for the viewer alone: a game's own code may compare functions' addresses.
target_link_options(reprise_jni PRIVATE "$<${optimised}:LINKER:--icf=all,-Bsymbolic-functions>")

# With a C++ library of its own inside, the viewer can offer only the C API.
if(ANDROID_STL STREQUAL "c++_static")
  set(exports "${CMAKE_CURRENT_LIST_DIR}/c_exports.map")
  get_target_property(options reprise_jni LINK_OPTIONS)
  list(TRANSFORM options REPLACE "--version-script=[^,]+" "--version-script=${exports}")
  set_property(TARGET reprise_jni PROPERTY LINK_OPTIONS ${options})
  set_property(TARGET reprise_jni APPEND PROPERTY LINK_DEPENDS "${exports}")
endif()
