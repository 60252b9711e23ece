# Writes TO, through which the engine's shaders include a game's GLSL file FROM, and TO.d. glslang
# refuses a byte order mark, so it is given copies of FROM and of all that it includes.

cmake_minimum_required(VERSION 3.22)
cmake_path(GET TO PARENT_PATH folder)
string(ASCII 239 187 191 mark)
file(REMOVE_RECURSE "${TO}.files")

# The copies lie as the originals do, so that relative includes find them.
function(path_of_copy file result)
  cmake_path(GET file RELATIVE_PART path)
  set(${result} "${TO}.files/${path}" PARENT_SCOPE)
endfunction()

set(waiting "${FROM}")
set(seen "")
while(waiting)
  list(POP_FRONT waiting file)
  if(file IN_LIST seen)
    continue()
  endif()
  list(APPEND seen "${file}")
  if(NOT EXISTS "${file}")
    continue()  # glslang says so, unless an #if leaves it out.
  endif()
  file(READ "${file}" text)
  string(REGEX REPLACE "^${mark}" "" text "${text}")
  path_of_copy("${file}" copy)
  file(WRITE "${copy}" "#line 1 \"${file}\"\n${text}\n")

  cmake_path(GET file PARENT_PATH beside)
  string(REGEX MATCHALL "\n[ \t]*#[ \t]*include[ \t]*\"[^\"\n]+" lines "\n${text}")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^[^\"]*\"" "" included "${line}")
    cmake_path(ABSOLUTE_PATH included BASE_DIRECTORY "${beside}" NORMALIZE)
    list(APPEND waiting "${included}")
  endforeach()
endwhile()

path_of_copy("${FROM}" copy)
cmake_path(RELATIVE_PATH copy BASE_DIRECTORY "${folder}")
file(WRITE "${TO}" "#include \"${copy}\"\n")

set(rule "${TO}:" ${seen})
list(TRANSFORM rule REPLACE " " "\\\\ ")
list(JOIN rule " " rule)
file(WRITE "${TO}.d" "${rule}\n")
