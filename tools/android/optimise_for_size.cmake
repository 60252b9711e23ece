# What makes the Android libraries small, beside the flags in CMakeLists.txt.

include("${CMAKE_CURRENT_LIST_DIR}/hot_files.cmake")

# Highway's three kinds of NEON differ in nothing that the mixer uses.
if(ANDROID_ABI STREQUAL "arm64-v8a")
  target_compile_definitions(reprise_mixer PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()

# reprise_llvm_options(VARIABLE OPTION...) lists those that this NDK's link-time optimiser knows.
include(CheckLinkerFlag)
function(reprise_llvm_options variable)
  set(known "")
  foreach(option IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "REPRISE_HAS_${option}" is_known)
    check_linker_flag(CXX "-Wl,-mllvm,-${option}" ${is_known})
    if(${is_known})
      list(APPEND known "$<${optimised}:-Wl,-mllvm,-${option}>")
    endif()
  endforeach()
  set(${variable} ${known} PARENT_SCOPE)
endfunction()

# At -Oz, LLVM moves repeated instructions into functions, but does not count the 28 bytes that each
# of those takes in the unwind tables.
reprise_llvm_options(outlining outliner-benefit-threshold=36 machine-outliner-reruns=1)
add_link_options(${outlining})

# Folding is for the viewer alone: a game's own code may compare functions' addresses.
reprise_llvm_options(merging enable-merge-functions)
target_link_options(reprise_jni PRIVATE ${outlining} ${merging}
  "$<${optimised}:LINKER:--icf=all,-Bsymbolic-functions>")

# With a C++ library of its own inside, the viewer can offer only the C API.
if(ANDROID_STL STREQUAL "c++_static")
  set(exports "${CMAKE_CURRENT_LIST_DIR}/c_exports.map")
  get_target_property(options reprise_jni LINK_OPTIONS)
  list(TRANSFORM options REPLACE "--version-script=[^,]+" "--version-script=${exports}")
  set_property(TARGET reprise_jni PROPERTY LINK_OPTIONS ${options})
  set_property(TARGET reprise_jni APPEND PROPERTY LINK_DEPENDS "${exports}")
  target_compile_definitions(reprise_jni PRIVATE REPRISE_C_API_ONLY)
  target_sources(reprise_jni PRIVATE "${reprise_root}hosts/embedding/no_demangler.cpp")
  target_link_options(reprise_jni PRIVATE LINKER:--wrap=__cxa_demangle)
endif()
