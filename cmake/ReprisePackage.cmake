# The package that find_package(Reprise) reads: in the build folder, installed, and in CPack's archive.

include(CMakePackageConfigHelpers)

set(package_dir lib/cmake/Reprise)
set(public_targets mixer engine script desktop native_activity game_activity shared)
set(components "")

# Exports those of the targets that this build has. Each component has a file of its own, so that
# asking for one needs only its dependencies.
function(reprise_component component)
  set(targets "")
  foreach(name IN LISTS ARGN)
    if(TARGET reprise_${name})
      list(APPEND targets reprise_${name})
      if(NOT name IN_LIST public_targets)
        set_target_properties(reprise_${name} PROPERTIES EXPORT_NAME private_${name})
      endif()
    endif()
  endforeach()
  if(targets)
    install(TARGETS ${targets} EXPORT ${component} ARCHIVE DESTINATION lib/reprise
      LIBRARY DESTINATION lib)
    install(EXPORT ${component} NAMESPACE Reprise:: DESTINATION ${package_dir})
    export(EXPORT ${component} NAMESPACE Reprise:: FILE ${package_dir}/${component}.cmake)
    set(components ${components} ${component} PARENT_SCOPE)
  endif()
endfunction()

reprise_component(mixer base files mixer)
reprise_component(engine lifecycle audio rhi text scene render host session engine settings)
reprise_component(script script)
if(TARGET reprise_desktop)
  reprise_component(desktop gpu_desktop timeline desktop_audio desktop_host desktop)
endif()
if(TARGET reprise_activity)
  reprise_component(android ndk_headers gpu_android android_audio android_services activity
    activity_jni native_activity game_activity)
endif()
reprise_component(shared shared lua_module lua_module_is_built)

install(DIRECTORY include/reprise DESTINATION include)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md DESTINATION share/doc/reprise)
if(EXISTS "${PROJECT_BINARY_DIR}/licenses")
  install(DIRECTORY "${PROJECT_BINARY_DIR}/licenses" DESTINATION share/doc/reprise)
endif()
# The manual links to the examples.
install(DIRECTORY docs examples DESTINATION share/doc/reprise REGEX "/(build|[.]cxx|[.]gradle)$" EXCLUDE)

# A build for Android compiles Reprise with the game's own NDK, so an install carries the sources.
if(TARGET reprise_engine AND NOT ANDROID)
  set(source_dir share/reprise/source)
  install(FILES CMakeLists.txt LICENSE vcpkg.json DESTINATION ${source_dir})
  install(DIRECTORY cmake hosts include src DESTINATION ${source_dir}
    REGEX "/hosts/android/java/(build|[.]gradle)$" EXCLUDE)
  install(DIRECTORY tools/android DESTINATION ${source_dir}/tools USE_SOURCE_PERMISSIONS)
  install(PROGRAMS tools/android/reprise-android DESTINATION bin)
endif()

file(GLOB modules "${PROJECT_SOURCE_DIR}/cmake/Find*.cmake")
list(APPEND modules cmake/RepriseAndroidGame.cmake cmake/RepriseFindLibrary.cmake
  cmake/android_game_exports.map)
if(TARGET reprise_render)
  # reprise_add_shader builds a game's code into the engine's own shaders.
  list(APPEND modules cmake/CompileShader.cmake cmake/CopyShaderCode.cmake
    cmake/RepriseGameShaders.cmake)
  file(GLOB shaders RELATIVE "${PROJECT_SOURCE_DIR}/src" src/render/shaders/* src/rhi/shaders/*
    src/scene/material_inputs.h)
  foreach(shader IN LISTS shaders)
    configure_file(src/${shader} ${package_dir}/shaders/${shader} COPYONLY)
  endforeach()
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${package_dir}/shaders" DESTINATION ${package_dir})
endif()
if(TARGET reprise_ndk_headers)
  target_include_directories(reprise_ndk_headers SYSTEM INTERFACE
    "$<INSTALL_INTERFACE:include/reprise-simulator>")
  list(APPEND modules tools/simulator/package/RepriseSimulatorTests.cmake)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/reprise")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tools/simulator/scenarios"
    "${PROJECT_BINARY_DIR}/share/reprise/scenarios" SYMBOLIC)
endif()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${package_dir}")
foreach(module IN LISTS modules)
  configure_file("${module}" "${package_dir}/" COPYONLY)
endforeach()
configure_file(cmake/RepriseConfig.cmake.in ${package_dir}/RepriseConfig.cmake @ONLY)
write_basic_package_version_file(${package_dir}/RepriseConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${modules} "${PROJECT_BINARY_DIR}/${package_dir}/RepriseConfig.cmake"
  "${PROJECT_BINARY_DIR}/${package_dir}/RepriseConfigVersion.cmake" DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
  "reprise-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
include(CPack)
