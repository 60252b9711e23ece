# Defines ReaderWriterQueue::ReaderWriterQueue.
find_path(ReaderWriterQueue_INCLUDE_DIR readerwriterqueue/readerwriterqueue.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ReaderWriterQueue REQUIRED_VARS ReaderWriterQueue_INCLUDE_DIR)
if(ReaderWriterQueue_FOUND AND NOT TARGET ReaderWriterQueue::ReaderWriterQueue)
  add_library(ReaderWriterQueue::ReaderWriterQueue INTERFACE IMPORTED GLOBAL)
  target_include_directories(ReaderWriterQueue::ReaderWriterQueue INTERFACE
    "${ReaderWriterQueue_INCLUDE_DIR}")
endif()
