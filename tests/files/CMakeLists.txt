find_package(Minizip REQUIRED)

add_library(zip_writer STATIC zip_writer.cpp)
target_link_libraries(zip_writer PUBLIC test_support PRIVATE Minizip::Minizip)

reprise_test(files SOURCES mounts_test.cpp saves_test.cpp LIBRARIES reprise_files zip_writer
  SANITIZE asan tsan)
