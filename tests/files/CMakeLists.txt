find_package(ZLIB REQUIRED)

add_library(zip_writer STATIC zip_writer.cpp)
target_link_libraries(zip_writer PUBLIC test_support PRIVATE ZLIB::ZLIB)

reprise_test(files SOURCES mounts_test.cpp saves_test.cpp LIBRARIES reprise_files zip_writer
  SANITIZE asan tsan)
if(CMAKE_CROSSCOMPILING)
  return()
endif()
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
target_sources(files_test PRIVATE tools_test.cpp)
target_link_libraries(files_test PRIVATE "${UTF8PROC_LIBRARY}")
