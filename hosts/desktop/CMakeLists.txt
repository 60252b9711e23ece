add_subdirectory(audio)
