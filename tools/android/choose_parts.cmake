# Turns REPRISE_DECODERS and REPRISE_WITHOUT into Reprise's options, and lists `chosen_decoders`.

# Each is also a feature in vcpkg.json.
set(decoders draco flac ktx2 lua lua-text meshopt mp3 opus wav webp)
set(removable view-sound vulkan)

# reprise_set_options(CHOICES TEXT VALUE) gives VALUE to the option of each choice that TEXT names,
# and the opposite to the others.
function(reprise_set_options choices text value)
  string(REPLACE "," ";" named "${text}")
  foreach(part IN LISTS named)
    if(NOT part IN_LIST choices)
      list(JOIN choices ", " choices)
      message(FATAL_ERROR "There is no part '${part}': use any of ${choices}.")
    endif()
  endforeach()
  foreach(part IN LISTS choices)
    string(TOUPPER "REPRISE_WITH_${part}" option)
    string(REPLACE - _ option ${option})
    if(part IN_LIST named)
      set(${option} ${value} PARENT_SCOPE)
    elseif(value)
      set(${option} OFF PARENT_SCOPE)
    else()
      set(${option} ON PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

string(REGEX REPLACE "^none$" "" chosen_decoders "${REPRISE_DECODERS}")
reprise_set_options("${decoders}" "${chosen_decoders}" ON)
reprise_set_options("${removable}" "${REPRISE_WITHOUT}" OFF)
string(REPLACE "," ";" chosen_decoders "${chosen_decoders}")
if(NOT REPRISE_WITH_VIEW_SOUND AND (REPRISE_WITH_LUA OR ANDROID_STL STREQUAL "c++_shared"))
  message(FATAL_ERROR "A viewer without view-sound needs c++_static, and cannot have lua.")
endif()
