find_package(ZLIB REQUIRED)
find_package(Minizip REQUIRED)

reprise_library(files archive_mount.cpp bytes_mount.cpp disk_mounts.cpp files.cpp folder_mount.cpp
  memory_file.cpp mount_path.cpp read_bytes.cpp saves.cpp system_file.cpp)
target_link_libraries(reprise_files PUBLIC reprise_base PRIVATE Minizip::Minizip ZLIB::ZLIB)
