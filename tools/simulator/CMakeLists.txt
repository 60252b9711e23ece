find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenGLES REQUIRED)
find_path(STB_IMAGE_WRITE_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_path(ANDROID_HEADERS_DIR android/native_activity.h PATH_SUFFIXES android REQUIRED)

add_library(reprise_ndk_headers INTERFACE)
if(ANDROID)
  if(ANDROID_PLATFORM_LEVEL LESS 28)
    message(FATAL_ERROR "The simulator needs ANDROID_PLATFORM=28 or later.")
  endif()
  # The NDK's own headers come first, and lack only GameActivity's. The simulator defines functions
  # of every API level.
  target_compile_options(reprise_ndk_headers INTERFACE -Wno-unguarded-availability
    "$<BUILD_INTERFACE:-idirafter${CMAKE_CURRENT_SOURCE_DIR}/include>")
  target_compile_definitions(reprise_ndk_headers INTERFACE __ANDROID_UNAVAILABLE_SYMBOLS_ARE_WEAK__)
else()
  # With this, Android code compiles on Linux: Debian's copies of the NDK's headers, and our
  # declarations of what they lack. ANDROID makes EGL's window type an ANativeWindow*.
  find_path(ANDROID_JNI_DIR jni.h HINTS "${ANDROID_HEADERS_DIR}" PATH_SUFFIXES nativehelper
    NO_DEFAULT_PATH REQUIRED)
  target_include_directories(reprise_ndk_headers SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${ANDROID_HEADERS_DIR};${ANDROID_JNI_DIR}>")
  target_compile_definitions(reprise_ndk_headers INTERFACE ANDROID _GNU_SOURCE)
endif()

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

set_property(GLOBAL APPEND PROPERTY SIMULATOR_FLAGS
  "--java-layer|With off, a Reprise game runs without its Java layer")
add_subdirectory(audio)
add_subdirectory(phone)
# On Android, the loader that it stands in front of would have the same name.
if(NOT ANDROID)
  add_subdirectory(vulkan)
endif()

# ---- Lists that the sources include

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Writes FILE with one line for each item, which has PATTERN replaced by LINE.
function(write_list file pattern line)
  list(TRANSFORM ARGN REPLACE "${pattern}" "${line}" OUTPUT_VARIABLE lines)
  list(JOIN lines "\n" content)
  file(CONFIGURE OUTPUT "${generated}/${file}" CONTENT "${content}\n" @ONLY)
endfunction()

function(write_names file header prefix)
  set(pattern "^ *${prefix}([A-Z0-9_]+) *=.*$")
  file(STRINGS "${ANDROID_HEADERS_DIR}/android/${header}" definitions REGEX "${pattern}")
  write_list(${file} "${pattern}" "NAME(\\1)" ${definitions})
endfunction()

foreach(list PARTS EXTENSIONS STEPS FAULTS FLAGS)
  get_property(${list} GLOBAL PROPERTY SIMULATOR_${list})
endforeach()
write_list(extensions.inc "^.+$" "EXTENSION(\\0)" ${EXTENSIONS})
write_list(extension_steps.inc "^.+$" "\"\\0\"," ${STEPS})
write_list(extension_faults.inc "^.+$" "\"\\0\"," ${FAULTS})
write_list(extension_flags.inc "^([^|]+)[|](.+)$" "FLAG(\"\\1\", \"\\2\")" ${FLAGS})
write_names(key_names.inc keycodes.h AKEYCODE_)
write_names(axis_names.inc input.h AMOTION_EVENT_AXIS_)

# ---- What both sides share, and the runner that `reprise sim` is made of

reprise_library(sim_link link/elf_file.cpp link/files.cpp link/message.cpp link/screen.cpp)
target_link_libraries(reprise_sim_link PUBLIC reprise_base)

reprise_library(sim_scenario scenario/input_names.cpp scenario/logcat.cpp
  scenario/logcat_lines.cpp scenario/phone.cpp scenario/scenario.cpp scenario/syntax.cpp
  scenario/text.cpp torture/random_scenario.cpp torture/shrink.cpp)
target_include_directories(reprise_sim_scenario PUBLIC "$<BUILD_INTERFACE:${generated}>")
target_link_libraries(reprise_sim_scenario PUBLIC reprise_sim_link PRIVATE reprise_ndk_headers)

reprise_library(sim_runner runner/game_file.cpp runner/game_process.cpp runner/journal.cpp
  runner/known_failures.cpp runner/play.cpp runner/png.cpp runner/report.cpp runner/session.cpp)
target_link_libraries(reprise_sim_runner PUBLIC reprise_sim_scenario reprise_timeline)
target_include_directories(reprise_sim_runner SYSTEM PRIVATE "${STB_IMAGE_WRITE_INCLUDE_DIR}")

# ---- The simulated NDK, and the process that a game lives in

# Relative to the folder above bin/, in the build and under an install prefix alike.
set(home lib/reprise/simulator)

add_library(reprise_ndk SHARED ndk/activity_handles.cpp ndk/assets.cpp ndk/bionic.cpp
  ndk/choreographer.cpp ndk/configuration.cpp ndk/device.cpp ndk/display.cpp
  ndk/editor.cpp ndk/egl_display.cpp ndk/egl_surface.cpp ndk/gpu_stalls.cpp
  ndk/input_event.cpp ndk/input_queue.cpp ndk/java_methods.cpp ndk/java_objects.cpp ndk/java_vm.cpp
  ndk/log_and_trace.cpp ndk/looper.cpp ndk/role_stalls.cpp ndk/power.cpp ndk/window.cpp)
target_include_directories(reprise_ndk INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(reprise_ndk PUBLIC reprise_ndk_headers
  PRIVATE ${PARTS} reprise_sim_link OpenGLES::OpenGLES ${CMAKE_DL_LIBS})
set_target_properties(reprise_ndk PROPERTIES CXX_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${home}")

add_executable(reprise_app_process process/activity.cpp process/game_instance.cpp
  process/game_library.cpp process/native_instance.cpp
  process/input_devices.cpp process/last_words.cpp process/lookups.cpp process/main.cpp
  process/gamepads.cpp process/player.cpp process/player_input.cpp)
target_link_libraries(reprise_app_process PRIVATE reprise_ndk reprise_sim_scenario ${CMAKE_DL_LIBS})
set_target_properties(reprise_app_process PROPERTIES OUTPUT_NAME reprise-app-process
  ENABLE_EXPORTS ON BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN"
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${home}")

foreach(target sim_link sim_scenario sim_runner ndk app_process)
  reprise_use_private_headers(reprise_${target})
endforeach()

include(package/RepriseSimulatorTests.cmake)
set_property(GLOBAL PROPERTY REPRISE_SIMULATOR_SCENARIOS "${CMAKE_CURRENT_SOURCE_DIR}/scenarios")

if(ANDROID)
  # The system's libraries load as usual, and the simulated NDK's functions are found before theirs.
  target_link_options(reprise_ndk PRIVATE LINKER:-z,global)
  set_target_properties(reprise_ndk PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${home}/api-21")
  # A game opens these two by name. Bionic wants each to be a file of its own.
  file(CONFIGURE OUTPUT empty.c CONTENT "")
  foreach(library 24/vulkan 26/aaudio)
    cmake_path(GET library FILENAME name)
    cmake_path(GET library PARENT_PATH level)
    add_library(simulated_${name} SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
    set_target_properties(simulated_${name} PROPERTIES OUTPUT_NAME ${name}
      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${home}/api-${level}")
    # With no data after it, a read-only part aligned for 16 KB would end outside the file's pages.
    target_link_options(simulated_${name} PRIVATE LINKER:-z,norelro)
    add_dependencies(reprise_app_process simulated_${name})
  endforeach()
  target_link_libraries(simulated_aaudio PRIVATE reprise_ndk)
  return()
endif()

# Android's library names, in a folder for each API level that brought some.
foreach(name 21/android 21/log 21/EGL 21/GLESv2 21/GLESv3 21/OpenSLES 24/vulkan 26/aaudio
    26/nativewindow)
  string(REGEX REPLACE "^(.+)/(.+)$" "${PROJECT_BINARY_DIR}/${home}/api-\\1/lib\\2.so" link ${name})
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK ../libreprise_ndk.so "${link}" SYMBOLIC)
endforeach()

install(TARGETS reprise_ndk reprise_app_process DESTINATION ${home})
foreach(level 21 24 26)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${home}/api-${level}" DESTINATION ${home})
endforeach()

add_subdirectory(package)
