find_package(nlohmann_json CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_path(ANDROID_HEADERS_DIR android/native_activity.h PATH_SUFFIXES android REQUIRED)
find_path(ANDROID_JNI_DIR jni.h HINTS "${ANDROID_HEADERS_DIR}/nativehelper" NO_DEFAULT_PATH REQUIRED)

# With this, Android code compiles on Linux: Debian's copies of the NDK's headers, and our
# declarations of what they lack. ANDROID makes EGL's window type an ANativeWindow*.
add_library(reprise_ndk_headers INTERFACE)
target_include_directories(reprise_ndk_headers SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${ANDROID_HEADERS_DIR};${ANDROID_JNI_DIR}>")
target_compile_definitions(reprise_ndk_headers INTERFACE ANDROID _GNU_SOURCE)

reprise_library(timeline timeline/json_string.cpp timeline/timeline.cpp)
reprise_use_private_headers(reprise_timeline)
target_link_libraries(reprise_timeline PUBLIC reprise_base PRIVATE nlohmann_json::nlohmann_json)

# reprise_simulator_extension(NAME SOURCES file... [LIBRARIES target...] [STEPS syntax...]
#                             [FAULTS step...] [FLAGS "--name|help"...])
# compiles a folder into the simulated NDK, as the object library reprise_ndk_NAME. With STEPS or
# FLAGS it defines `std::unique_ptr<Extension> reprise::sim::make_NAME_extension()`.
#   STEPS   as in scenario/syntax.cpp: "audio_route speaker|headphones", "audio_rate HZ:8000..192000",
#           "expect stream"
#   FAULTS  whole steps that `reprise torture` may play at any moment
#   FLAGS   flags of `reprise sim` that take a value
function(reprise_simulator_extension name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;STEPS;FAULTS;FLAGS")
  add_library(reprise_ndk_${name} OBJECT ${arg_SOURCES})
  reprise_use_private_headers(reprise_ndk_${name})
  set_target_properties(reprise_ndk_${name} PROPERTIES CXX_VISIBILITY_PRESET default)
  target_link_libraries(reprise_ndk_${name} PUBLIC reprise_ndk_headers reprise_base ${arg_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY SIMULATOR_PARTS reprise_ndk_${name})
  if(arg_STEPS OR arg_FLAGS)
    set_property(GLOBAL APPEND PROPERTY SIMULATOR_EXTENSIONS ${name})
  endif()
  foreach(list STEPS FAULTS FLAGS)
    set_property(GLOBAL APPEND PROPERTY SIMULATOR_${list} ${arg_${list}})
  endforeach()
endfunction()

foreach(folder audio vulkan)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
