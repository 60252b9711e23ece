reprise_library(files folder_mount.cpp memory_file.cpp mount_path.cpp system_file.cpp)
target_link_libraries(reprise_files PUBLIC reprise_base)
