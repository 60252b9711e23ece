# What a game that owes nothing to Reprise needs to be built for the simulator and tested in it.

include(CMakePackageConfigHelpers)
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH simulator)

set(headers include/reprise-simulator)
install(DIRECTORY "${simulator}/include/" "${simulator}/audio/include/" include/
  "${ANDROID_HEADERS_DIR}/android" DESTINATION ${headers})
install(FILES "${ANDROID_JNI_DIR}/jni.h" DESTINATION ${headers})
install(FILES "${simulator}/game_exports.h" DESTINATION ${headers}/simulator)
install(DIRECTORY "${simulator}/scenarios" DESTINATION share/reprise)

# Linker scripts under the names of the NDK's libraries. EGL, GLESv2 and Vulkan are the system's.
# The second row's are not simulated, but a game that names them and calls nothing there still runs.
set(stubs "${CMAKE_CURRENT_BINARY_DIR}/stubs")
foreach(name android log aaudio OpenSLES nativewindow
    amidi camera2ndk jnigraphics mediandk OpenMAXAL sync)
  file(CONFIGURE OUTPUT "${stubs}/lib${name}.so" CONTENT "INPUT(-lreprise_ndk)\n")
endforeach()
file(CONFIGURE OUTPUT "${stubs}/libGLESv3.so" CONTENT "INPUT(-lGLESv2)\n")
install(DIRECTORY "${stubs}" DESTINATION ${home})

set(version_file "${CMAKE_CURRENT_BINARY_DIR}/RepriseSimulatorConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMinorVersion)
install(FILES RepriseSimulatorConfig.cmake RepriseSimulatorTests.cmake "${version_file}"
  DESTINATION lib/cmake/RepriseSimulator)
