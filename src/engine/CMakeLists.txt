add_subdirectory(settings)
add_subdirectory(viewer)
add_subdirectory(c_api)
