# Holds LIBRARY to its budget: stripped with STRIP, and then compressed as for a download.
# FORMS may name one of the two.

set(stripped_budget 1500000)
set(compressed_budget 750000)
if(NOT FORMS)
  set(FORMS stripped compressed)
endif()

execute_process(COMMAND "${STRIP}" -o stripped "${LIBRARY}" COMMAND_ERROR_IS_FATAL ANY)
file(ARCHIVE_CREATE OUTPUT compressed PATHS stripped FORMAT zip)
foreach(form IN LISTS FORMS)
  file(SIZE ${form} size)
  message(STATUS "${form}: ${size} of ${${form}_budget} bytes")
  if(size GREATER ${form}_budget)
    message(SEND_ERROR "The ${form} library is over its budget.")
  endif()
endforeach()
