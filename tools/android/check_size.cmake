# Prints the size of LIBRARY, stripped with STRIP and then compressed as for a download, and fails
# if the first is over BUDGET bytes.

execute_process(COMMAND "${STRIP}" -o stripped "${LIBRARY}" COMMAND_ERROR_IS_FATAL ANY)
file(ARCHIVE_CREATE OUTPUT compressed PATHS stripped FORMAT zip)
file(SIZE stripped stripped_size)
file(SIZE compressed compressed_size)
message(STATUS "stripped: ${stripped_size} of ${BUDGET} bytes; compressed: ${compressed_size}")
if(NOT stripped_size LESS_EQUAL BUDGET)
  message(SEND_ERROR "The stripped library is over its budget.")
endif()
