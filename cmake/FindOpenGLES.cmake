# Finds EGL and OpenGL ES 3 as the target OpenGLES::OpenGLES.
find_path(OpenGLES_INCLUDE_DIR GLES3/gl3.h)
find_library(OpenGLES_EGL_LIBRARY EGL)
# Only Android keeps version 3 in a library of its own.
find_library(OpenGLES_LIBRARY NAMES GLESv3 GLESv2)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(OpenGLES
  REQUIRED_VARS OpenGLES_LIBRARY OpenGLES_EGL_LIBRARY OpenGLES_INCLUDE_DIR)

if(OpenGLES_FOUND AND NOT TARGET OpenGLES::OpenGLES)
  add_library(OpenGLES::OpenGLES INTERFACE IMPORTED GLOBAL)
  target_include_directories(OpenGLES::OpenGLES INTERFACE "${OpenGLES_INCLUDE_DIR}")
  target_link_libraries(OpenGLES::OpenGLES INTERFACE
    "${OpenGLES_EGL_LIBRARY}" "${OpenGLES_LIBRARY}")
endif()
