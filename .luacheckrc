-- What a package can reach: src/script/reprise.d.lua has the details.
std = "lua54"
not_globals = { "io", "os", "debug", "package", "dofile", "loadfile" }
globals = { "app" }
read_globals = { "assets", "camera", "overlay", "saves", "scene", "task", "vec3" }
max_line_length = 110

-- It defines those, as functions with no body.
files["src/script/reprise.d.lua"] = { only = { "0" } }
