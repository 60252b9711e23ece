find_package(ZLIB REQUIRED)
find_package(LibZip REQUIRED)

reprise_library(files archive_mount.cpp bytes_mount.cpp decompose.cpp disk_mounts.cpp files.cpp
  folder_mount.cpp memory_file.cpp mount_path.cpp package_mount.cpp read_bytes.cpp saves.cpp
  system_file.cpp zip_source.cpp)
target_link_libraries(reprise_files PUBLIC reprise_base PRIVATE LibZip::LibZip ZLIB::ZLIB)
set_property(SOURCE package_mount.cpp PROPERTY COMPILE_DEFINITIONS
  REPRISE_WITH_LUA=$<BOOL:${REPRISE_WITH_LUA}>)
