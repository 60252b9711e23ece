# Reprise is compiled for size, but for what runs for each sample, vertex, pixel or draw.

foreach(part activity activity_jni android_audio android_services audio base c_api engine files
    gpu_android jni lifecycle mixer native_activity render rhi scene settings viewer)
  # Exceptions and backtraces unwind from calls, and need no table for every other instruction.
  target_compile_options(reprise_${part} PRIVATE
    "$<${optimised}:-Oz;-fno-asynchronous-unwind-tables>")
endforeach()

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

# The viewer keeps every part of the engine, where a game keeps only those that it calls.
target_link_options(reprise_jni PRIVATE "$<${optimised}:LINKER:--icf=all,-Bsymbolic-functions>")
find_package(JPEG REQUIRED)
add_library(reprise_viewer_omissions OBJECT EXCLUDE_FROM_ALL viewer_omissions.c)
set_target_properties(reprise_viewer_omissions PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(reprise_viewer_omissions PRIVATE JPEG::JPEG)
target_sources(reprise_jni PRIVATE $<TARGET_OBJECTS:reprise_viewer_omissions>)
