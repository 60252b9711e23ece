# How the project's own targets are compiled.

include(RepriseLayers)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# Designated initialisers leave fields out on purpose, hence the one exception.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections)
if(REPRISE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# Lets a target name private headers as "base/thread_role.h" or "desktop/headless_host.h".
function(reprise_use_private_headers target)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/hosts")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT folder MATCHES "^hosts/")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tools")
  endif()
endfunction()

# reprise_precompile_headers(TARGET NAME LIBRARY HEADER...) makes the target use the precompiled
# header NAME, which is built once, with the definitions of LIBRARY.
function(reprise_precompile_headers target name library)
  if(NOT TARGET ${name}_pch)
    file(CONFIGURE OUTPUT ${name}_pch.cpp CONTENT "")
    add_library(${name}_pch OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}_pch.cpp")
    target_link_libraries(${name}_pch PRIVATE fmt::fmt Threads::Threads ${library})
    if(REPRISE_PRECOMPILE_HEADERS)
      target_precompile_headers(${name}_pch PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled.h")
      target_compile_options(${name}_pch PRIVATE "SHELL:-Xclang -fno-pch-timestamp")  # For ccache.
    endif()
    target_precompile_headers(${name}_pch PRIVATE ${ARGN})
  endif()
  target_compile_options(${target} PRIVATE -fPIC)  # As the header was, also in a program.
  target_precompile_headers(${target} REUSE_FROM ${name}_pch)
endfunction()

# reprise_library(NAME SOURCE...) makes the static library reprise_NAME, also known as Reprise::NAME.
function(reprise_library name)
  add_library(reprise_${name} STATIC ${ARGN})
  add_library(Reprise::${name} ALIAS reprise_${name})
  set_target_properties(reprise_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(reprise_${name} PUBLIC cxx_std_20)
  target_include_directories(reprise_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  # Code under src/ cannot reach a host's headers.
  target_include_directories(reprise_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  reprise_hide_headers_above(reprise_${name})
  if(REPRISE_PRECOMPILE_HEADERS)
    reprise_precompile_headers(reprise_${name} library fmt::fmt)
  endif()
endfunction()

# In a release, bytes matter more than time for all of a part's files but the hot ones.
function(reprise_compile_for_size)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RepriseHotFiles.cmake")
  # Code that g++ has not reordered repeats itself more, and so compresses better.
  set(flags $<IF:$<PLATFORM_ID:Android>,-Oz,-Os> $<$<CXX_COMPILER_ID:GNU>:-fno-schedule-insns2>)
  foreach(part IN LISTS ARGN)
    get_target_property(folder reprise_${part} SOURCE_DIR)
    get_target_property(files reprise_${part} SOURCES)
    list(FILTER files INCLUDE REGEX "^[a-z0-9_/]+[.]cpp$")
    list(TRANSFORM reprise_hot_${part} APPEND .cpp OUTPUT_VARIABLE hot)
    list(REMOVE_ITEM files ${hot})
    list(TRANSFORM files PREPEND "${folder}/")
    set_property(SOURCE ${files} TARGET_DIRECTORY reprise_${part} APPEND
      PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release>:${flags}>")
  endforeach()
endfunction()
