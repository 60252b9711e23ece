# Names all the programs that are missing at once, before vcpkg spends minutes on the libraries.
# Android Studio may have been started with another PATH than a terminal has.

set(missing "")
macro(require_program variable)
  find_program(${variable} NAMES ${ARGN} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    list(APPEND missing "${ARGV1} (or set ${variable})")
  endif()
endmacro()

require_program(REPRISE_GLSLANG glslangValidator glslang)
require_program(REPRISE_SPIRV_CROSS spirv-cross)
if((REPRISE_WITH_KTX2 AND NOT REPRISE_BASIS_DIR) OR (REPRISE_WITH_LUA AND NOT REPRISE_LUA_DIR))
  require_program(REPRISE_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin")
endif()
if(missing)
  list(JOIN missing "; " missing)
  message(FATAL_ERROR "Install ${missing}. See building-for-android.md in Reprise's manual.")
endif()
include("${reprise_root}cmake/RepriseFont.cmake")
