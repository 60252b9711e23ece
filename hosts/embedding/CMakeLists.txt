reprise_library(lua_packages lua_packages.cpp)
reprise_use_private_headers(reprise_lua_packages)
target_compile_definitions(reprise_lua_packages PRIVATE REPRISE_WITH_LUA=$<BOOL:${REPRISE_WITH_LUA}>)
if(REPRISE_WITH_LUA)
  target_link_libraries(reprise_lua_packages PRIVATE reprise_script)
endif()

# A shared library with the whole of the C and C++ APIs, and nothing else.
function(reprise_shared_library target file_name)
  add_library(${target} SHARED ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/no_phone.cpp")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name})
  # Nothing in the library calls most of its API, so a static library would not yield these.
  set(parts base files scene session engine c_api)
  if(NOT "no_sound.cpp" IN_LIST ARGN)
    list(APPEND parts mixer audio)
  endif()
  foreach(part IN LISTS parts)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:reprise_${part}>)
  endforeach()
  if("android_platform.cpp" IN_LIST ARGN)
    target_link_libraries(${target} PRIVATE reprise_lua_packages)
    if(REPRISE_WITH_LUA)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:reprise_script>)
    endif()
  endif()
  reprise_use_private_headers(${target})
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${target} PRIVATE reprise_c_api)
  set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports},--gc-sections")
  # After reprise_destroy_async, a thread is still leaving the library when the host hears the end.
  target_link_options(${target} PRIVATE "LINKER:-z,nodelete")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${exports}")
endfunction()

if(ANDROID)
  reprise_shared_library(reprise_shared reprise android_platform.cpp)
  target_link_libraries(reprise_shared PRIVATE reprise_android_services)
else()
  reprise_shared_library(reprise_shared reprise desktop_platform.cpp load_lua_module.cpp)
  target_link_libraries(reprise_shared PRIVATE reprise_gpu_desktop reprise_desktop_audio
    ${CMAKE_DL_LIBS})
  set_target_properties(reprise_shared PROPERTIES SOVERSION 1)
  # Many of a template's instances are the same code, and GNU ld cannot fold them.
  if(CMAKE_EXE_LINKER_FLAGS MATCHES "-fuse-ld=(mold|lld)")
    target_link_options(reprise_shared PRIVATE
      "$<$<CONFIG:Release>:${CMAKE_MATCH_0};LINKER:--icf=all,-Bsymbolic-functions>")
  endif()
  if(REPRISE_WITH_LUA)
    include(lua_module.cmake)
  endif()
endif()
add_library(Reprise::shared ALIAS reprise_shared)
set_target_properties(reprise_shared PROPERTIES EXPORT_NAME shared)

if(NOT TARGET reprise_activity)
  return()
endif()

# Each function of the C API, for JNI to offer. A size_t has no one type in Java.
set(header "${PROJECT_SOURCE_DIR}/include/reprise/reprise.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" text)
string(REGEX MATCHALL "REPRISE_API reprise_result[ \n]+reprise_[a-z0-9_]+\\([^;]*" functions "${text}")
list(FILTER functions EXCLUDE REGEX size_t)
list(TRANSFORM functions REPLACE "^[^(]*[ \n](reprise_[a-z0-9_]+)\\(.*" "BIND(\\1),\n")
string(JOIN "" rows ${functions})
file(CONFIGURE OUTPUT c_functions.inc CONTENT "@rows@" @ONLY)

# What the Java SDK loads. On Linux its NDK symbols stay undefined, for the simulator to supply.
set(silence "")
if(DEFINED REPRISE_WITH_VIEW_SOUND AND NOT REPRISE_WITH_VIEW_SOUND)  # From tools/android alone.
  set(silence no_sound.cpp)
endif()
reprise_shared_library(reprise_jni reprise_jni android_platform.cpp ${silence}
  jni/callbacks.cpp jni/java_types.cpp jni/natives.cpp jni/struct_fields.cpp)
target_include_directories(reprise_jni PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(reprise_jni PRIVATE reprise_activity ${CMAKE_DL_LIBS})
add_library(Reprise::jni ALIAS reprise_jni)
set_target_properties(reprise_jni PROPERTIES EXPORT_NAME jni)

# The native half of GameLink, which goes into each game's own library.
reprise_library(activity_jni jni/game_link.cpp jni/java_types.cpp)
reprise_use_private_headers(reprise_activity_jni)
target_link_libraries(reprise_activity_jni PRIVATE reprise_activity)
target_link_options(reprise_activity_jni INTERFACE
  "LINKER:--undefined=Java_dev_reprise_GameNative_listen")
