reprise_library(gpu_android android_platform.cpp)
reprise_use_private_headers(reprise_gpu_android)
target_link_libraries(reprise_gpu_android PUBLIC reprise_rhi PRIVATE ${CMAKE_DL_LIBS})

if(NOT ANDROID)
  find_package(X11 REQUIRED COMPONENTS xcb)
  reprise_library(gpu_desktop
    glibc_heap.cpp headless_platform.cpp mesa_drivers.cpp x11_platform.cpp)
  reprise_use_private_headers(reprise_gpu_desktop)
  target_link_libraries(reprise_gpu_desktop PUBLIC reprise_rhi PRIVATE X11::xcb ${CMAKE_DL_LIBS})
endif()
