find_package(Vulkan REQUIRED)

# Linked to the system's loader, so that a game finds there every function that is not replaced.
reprise_simulator_extension(vulkan
  SOURCES device.cpp instance.cpp surface.cpp swapchain.cpp
  LIBRARIES Vulkan::Vulkan ${CMAKE_DL_LIBS})
