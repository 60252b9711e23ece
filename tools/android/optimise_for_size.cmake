# What makes the Android libraries small, beside the flags in CMakeLists.txt.

include("${CMAKE_CURRENT_LIST_DIR}/hot_files.cmake")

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
