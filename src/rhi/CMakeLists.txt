option(REPRISE_WITH_VULKAN "Draw with Vulkan where the settings ask for it" ON)

find_package(OpenGLES REQUIRED)
# Headers alone: Vulkan is loaded at run time, and the one hash function is compiled in.
find_path(REPRISE_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
find_path(REPRISE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

reprise_library(rhi
  builder.cpp compiler.cpp device.cpp driver_cache.cpp driver_faults.cpp fetcher.cpp recipes.cpp
  resources.cpp
  gles/caller_context.cpp gles/default_state.cpp gles/egl_context.cpp gles/framebuffer.cpp
  gles/gles_backend.cpp
  gles/objects.cpp gles/painter.cpp gles/program.cpp gles/programs.cpp gles/read_back.cpp
  null/null_backend.cpp)
if(REPRISE_WITH_VULKAN)
  target_sources(reprise_rhi PRIVATE
    vulkan/gpu.cpp vulkan/memory.cpp vulkan/painter.cpp vulkan/pass.cpp vulkan/pipeline.cpp
    vulkan/queue.cpp vulkan/swapchain.cpp vulkan/target.cpp vulkan/texture_pass.cpp
    vulkan/uploader.cpp vulkan/vulkan_backend.cpp)
else()
  target_sources(reprise_rhi PRIVATE vulkan/no_vulkan.cpp)
  target_compile_definitions(reprise_rhi INTERFACE REPRISE_NO_VULKAN)  # Leaves out the SPIR-V.
endif()
target_include_directories(reprise_rhi SYSTEM
  PUBLIC "$<BUILD_INTERFACE:${REPRISE_VULKAN_INCLUDE_DIR}>"
  PRIVATE "${REPRISE_XXHASH_INCLUDE_DIR}")
target_compile_definitions(reprise_rhi PRIVATE XXH_INLINE_ALL)
target_link_libraries(reprise_rhi PUBLIC reprise_base OpenGLES::OpenGLES)
