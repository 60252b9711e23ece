# Exceptions to compiling Reprise for size: what runs for each sample, vertex, pixel or draw.
# Run as a script, it only checks that the files are there.

# reprise_optimise(LEVEL PART FOLDER NAME...)
function(reprise_optimise level part folder)
  foreach(name IN LISTS ARGN)
    set(file "${reprise_root}src/${folder}/${name}.cpp")
    if(NOT EXISTS "${file}")
      message(FATAL_ERROR "${file} has gone: name what runs in its place.")
    endif()
    if(NOT CMAKE_SCRIPT_MODE_FILE)
      set_property(SOURCE "${file}" TARGET_DIRECTORY reprise_${part} APPEND
        PROPERTY COMPILE_OPTIONS "$<${optimised}:${level}>")
    endif()
  endforeach()
endfunction()
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/RepriseHotFiles.cmake")
reprise_optimise(-O2 mixer audio/mixer ${reprise_hot_mixer})
reprise_optimise(-Os render render ${reprise_hot_render})
reprise_optimise(-Os scene scene ${reprise_hot_scene} images/basis)
