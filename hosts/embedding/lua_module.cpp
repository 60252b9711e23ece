#include "embedding/lua_module.h"

#include "embedding/lua_packages.h"

void reprise_lua_module(reprise::PackageFactory* factory) { *factory = reprise::lua_packages(); }
