# Copies a game's GLSL from FROM to TO, where the engine's shaders include it.

file(READ "${FROM}" text)
# glslang refuses a byte order mark.
string(ASCII 239 187 191 mark)
string(REGEX REPLACE "^${mark}" "" text "${text}")
# What it includes lies beside the original. glslang takes no absolute path, so this one is from the
# root, which is on the search path.
cmake_path(GET FROM PARENT_PATH folder)
cmake_path(GET folder RELATIVE_PART folder)
string(REGEX REPLACE "(#[ \t]*include[ \t]*\")" "\\1${folder}/" text "${text}")
file(WRITE "${TO}" "#line 1 \"${FROM}\"\n${text}\n")
