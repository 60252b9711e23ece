add_subdirectory(mixer)
add_subdirectory(device)
